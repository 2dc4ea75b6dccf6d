add_library(offlit-sim-profile STATIC profile.cpp profile_lines.cpp)
target_include_directories(offlit-sim-profile PUBLIC ..)
set_target_properties(offlit-sim-profile PROPERTIES POSITION_INDEPENDENT_CODE ON)

# Installed under another name, and kept in a folder of its own: it must not shadow a real driver.
add_library(offlit-sim SHARED
  api_context.cpp api_copy.cpp api_device.cpp api_launch.cpp api_memory.cpp api_module.cpp
  api_stream.cpp driver.cpp image.cpp jit_log.cpp messages.cpp occupancy.cpp queue.cpp
  results.cpp settings.cpp transfer.cpp)
target_link_libraries(offlit-sim PRIVATE offlit-sim-core offlit-sim-profile Threads::Threads)
set(exports "${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
set_target_properties(offlit-sim PROPERTIES OUTPUT_NAME cuda SOVERSION 1 LINK_DEPENDS "${exports}"
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/sim")
# Its threads outlive a dlclose.
target_link_options(offlit-sim PRIVATE "LINKER:--version-script=${exports}" "LINKER:-z,nodelete"
                    "LINKER:-Bsymbolic")

# It is loaded into C programs, and inside roots that have another C++ library.
string(TOUPPER "CMAKE_CXX_FLAGS_${CMAKE_BUILD_TYPE}" build_type_flags)
get_directory_property(directory_options COMPILE_OPTIONS)
if(NOT "${CMAKE_CXX_FLAGS} ${${build_type_flags}} ${directory_options}" MATCHES "-fsanitize=")
  target_link_options(offlit-sim PRIVATE -static-libstdc++ -static-libgcc "LINKER:--no-undefined")
endif()

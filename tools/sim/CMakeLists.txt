find_package(Threads REQUIRED)

file(GLOB core_sources CONFIGURE_DEPENDS ptx/*.cpp machine/*.cpp isa/*.cpp checks/*.cpp)
add_library(offlit-sim-core STATIC ${core_sources})
target_include_directories(offlit-sim-core PUBLIC .)
# A fused multiply-add that the PTX did not ask for would change results.
target_compile_options(offlit-sim-core PUBLIC -ffp-contract=off -fno-math-errno)
set_target_properties(offlit-sim-core PROPERTIES POSITION_INDEPENDENT_CODE ON
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_subdirectory(driver)
add_subdirectory(compare)

# The newest thing that it needs of the library. Configuring goes on without it, as the probe and
# the tracer build with GCC 8.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles([[
  #include <charconv>
  int main() { double value; const char text[] = "1"; std::from_chars(text, text + 1, value); }
]] OFFLIT_CAN_BUILD_SIMULATOR)
if(NOT OFFLIT_CAN_BUILD_SIMULATOR)
  add_custom_target(offlit-sim-compiler-check
    COMMAND "${CMAKE_COMMAND}" -E echo
      "error: the simulator needs GCC 11 or later, or a compiler with as new a C++ library."
      "${CMAKE_CXX_COMPILER}, version ${CMAKE_CXX_COMPILER_VERSION}, has an older one."
      "Name a newer compiler in CXX, and delete ${PROJECT_BINARY_DIR}/CMakeCache.txt."
    COMMAND "${CMAKE_COMMAND}" -E false VERBATIM)
  foreach(part core profile compare-core)
    add_dependencies(offlit-sim-${part} offlit-sim-compiler-check)
  endforeach()
endif()

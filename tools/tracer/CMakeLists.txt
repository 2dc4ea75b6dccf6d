# The loader runs it as an audit library, beside a second copy of libc, in other people's programs
# and containers. So it uses no C++ library, no heap and no sanitizer.
add_library(offlit-tracer MODULE audit.cpp clocks.cpp driver.cpp launches.cpp openmp.cpp
            symbols.cpp timing.cpp trace.cpp writes.cpp)
set_target_properties(offlit-tracer PROPERTIES CXX_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tracer")
target_compile_options(offlit-tracer PRIVATE -fno-exceptions -fno-rtti -fno-sanitize=all)
target_link_options(offlit-tracer PRIVATE -fno-sanitize=all -static-libstdc++ -static-libgcc
                    "LINKER:--as-needed" "LINKER:--no-undefined" "LINKER:--exclude-libs,ALL")
target_link_libraries(offlit-tracer PRIVATE ${CMAKE_DL_LIBS})

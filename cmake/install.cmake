# What a wheel and `cmake --install` hold. runners/offlit/base/paths.py reads this layout.
if(SKBUILD)
  set(package offlit)
else()
  set(package lib/offlit/offlit)
  # A test left from an earlier version would be run, without its expectations.
  install(CODE [[file(REMOVE_RECURSE "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/lib/offlit/offlit")]])
endif()
set(share ${package}/share)

set(native_tools offlit-probe offlit-sim offlit-sim-compare offlit-tracer)
add_custom_target(offlit-native)
add_dependencies(offlit-native ${native_tools})

# An installed program outlives the compiler module whose C++ library it was built with.
include(CheckLinkerFlag)
set(static_runtime -static-libstdc++ -static-libgcc)
check_linker_flag(CXX "${static_runtime}" OFFLIT_HAS_STATIC_RUNTIME)
if(OFFLIT_HAS_STATIC_RUNTIME AND NOT OFFLIT_SANITIZE)
  target_link_options(offlit-probe PRIVATE ${static_runtime})
  target_link_options(offlit-sim-compare PRIVATE ${static_runtime})
endif()

# Each goes by its target's name. So no installed file is called libcuda.so.1, or lib*.so at all,
# and neither the loader nor ldconfig can take the simulator for a driver.
foreach(tool IN LISTS native_tools)
  install(PROGRAMS $<TARGET_FILE:${tool}> DESTINATION ${share}/native RENAME ${tool})
endforeach()

set(without_litter REGEX "/(__pycache__|\\.[^/]*)$" EXCLUDE)
install(DIRECTORY runners/offlit/ DESTINATION ${package} ${without_litter})
install(FILES lit.cfg.py LICENSE DESTINATION ${share})
foreach(folder suites sweep expected tools/canaries tools/serial_stubs tools/sim/profiles)
  install(DIRECTORY ${folder}/ DESTINATION ${share}/${folder} ${without_litter})
endforeach()

# For a wheel, pip does the rest.
if(NOT SKBUILD)
  set(OFFLIT_PYTHON python3 CACHE STRING "The Python, 3.11 or later, that an installed offlit uses")
  option(OFFLIT_INSTALL_DEPENDENCIES "Fetch lit and the other Python packages while installing" ON)
  install(CODE "
    execute_process(COMMAND [[${OFFLIT_PYTHON}]]
                    [[${PROJECT_SOURCE_DIR}/tools/packaging/private_python.py]]
                    \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib/offlit/python-env\"
                    $<IF:$<BOOL:${OFFLIT_INSTALL_DEPENDENCIES}>,fetch,system>
                    RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
      message(FATAL_ERROR [[${OFFLIT_PYTHON} could not set up offlit's Python: ]] \"\${status}\")
    endif()")
  install(PROGRAMS tools/packaging/offlit.sh DESTINATION bin RENAME offlit)
endif()

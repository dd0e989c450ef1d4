add_subdirectory(profilers)
if(WIN32)
    add_subdirectory(windows)
    return() # `make test-windows` runs the runtime tests; the rest are for Linux
endif()
if(CAMEO_SYSROOT MATCHES "^debian|x64$")
    add_subdirectory(hosts)
endif()
if(NOT CAMEO_BUILD_COMMAND)
    return()
endif()
add_subdirectory(unit)
add_subdirectory(fuzz)
add_subdirectory(native)
add_subdirectory(fault_injection)

add_test(NAME pytest COMMAND ${PROJECT_SOURCE_DIR}/scripts/pytest --numprocesses=2 --durations=20
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(pytest PROPERTIES LABELS runtime TIMEOUT 3000)

# Profilers for the runtime tests: NAME.c, or all of NAME/*.c, becomes build/profilers/libNAME.so.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/profilers)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c */*.c)
foreach(file IN LISTS files)
    string(REGEX MATCH "^[^/.]+" name ${file})
    if(NOT TARGET profiler_${name})
        cameo_add_profiler(profiler_${name})
        set_target_properties(profiler_${name} PROPERTIES OUTPUT_NAME ${name})
        target_link_libraries(profiler_${name} PRIVATE pthread)
    endif()
    target_sources(profiler_${name} PRIVATE ${file})
endforeach()

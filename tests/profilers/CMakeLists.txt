# Profilers for the runtime tests: NAME.c, or all of NAME/*.c, becomes build/profilers/libNAME.so.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/profilers)

if(WIN32)
    add_compile_options(-Wno-attributes) # in a DLL all is hidden, and GCC warns of saying so
    # These count calls of malloc, which MinGW's thread-local storage would itself call. They do
    # their counting on one thread.
    set_source_files_properties(names.c scopes.c PROPERTIES COMPILE_DEFINITIONS
                                _Thread_local=)
endif()

cameo_sources(files)
foreach(file IN LISTS files)
    cmake_path(RELATIVE_PATH file)
    string(REGEX MATCH "^[^/.]+" name ${file})
    if(NOT TARGET profiler_${name})
        cameo_add_profiler(profiler_${name})
        set_target_properties(profiler_${name} PROPERTIES OUTPUT_NAME ${name})
        target_link_libraries(profiler_${name} PRIVATE pthread ${CMAKE_DL_LIBS})
    endif()
    target_sources(profiler_${name} PRIVATE ${file})
endforeach()

if(TARGET profiler_stepper)
    target_link_libraries(profiler_stepper PRIVATE cameo_agent)
endif()

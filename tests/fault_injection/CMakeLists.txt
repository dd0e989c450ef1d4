# The target `starve`: the agent and each profiler, from the objects that are shipped, linked again
# with inject.c. build/starve/ has the shape of an installed tree, so its command loads its agent.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/starve/lib)
set(wrapped malloc calloc realloc strdup realpath getline fopen opendir open mmap eventfd socket
    syscall pthread_create pthread_key_create pthread_setspecific
    cameo_scope_alloc cameo_scope_alloc_array cameo_scope_defer)
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)

add_library(starve_refuse OBJECT inject.c)
target_link_libraries(starve_refuse PUBLIC cameo::kit pthread ${CMAKE_DL_LIBS})
add_custom_target(starve
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:cameo> ${PROJECT_BINARY_DIR}/starve/bin/cameo)

function(add_starved name)
    # With all of the kit, so that the places which no profiler reaches are counted too.
    add_library(starve_${name} MODULE EXCLUDE_FROM_ALL ${ARGN} $<TARGET_OBJECTS:cameo_kit>)
    set_target_properties(starve_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(starve_${name} PRIVATE starve_refuse cameo_recording)
    target_link_options(starve_${name} PRIVATE ${wrapped} LINKER:--no-undefined,-z,now,-z,nodelete)
    add_dependencies(starve starve_${name})
endfunction()

add_starved(cameo-agent $<TARGET_OBJECTS:cameo_agent>)
foreach(name call_counts class_loads exceptions method_timing)
    add_starved(${name} $<TARGET_OBJECTS:${name}>)
endforeach()
foreach(name events hooks il_edit il_rejit il_wrap names objects stacks)
    add_starved(${name} $<TARGET_OBJECTS:profiler_${name}>)
endforeach()

# The target `fault_injection`: the agent and each profiler, from the objects that are shipped,
# linked again with inject.c. build/fault_injection/ has the shape of an installed tree, so its
# command loads its agent.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fault_injection/lib)
set(wrapped malloc calloc realloc strdup realpath getline fopen opendir open mmap eventfd socket
    syscall pthread_create pthread_key_create pthread_setspecific
    cameo_scope_alloc cameo_scope_alloc_array cameo_scope_defer)
list(TRANSFORM wrapped PREPEND LINKER:--wrap=)

add_library(fault_injector OBJECT inject.c)
target_link_libraries(fault_injector PUBLIC cameo::kit pthread ${CMAKE_DL_LIBS})
add_custom_target(fault_injection
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:cameo>
            ${PROJECT_BINARY_DIR}/fault_injection/bin/cameo)

function(add_faulty name)
    # With all of the kit, so that the sites which no profiler reaches are counted too.
    add_library(faulty_${name} MODULE EXCLUDE_FROM_ALL ${ARGN} $<TARGET_OBJECTS:cameo_kit>)
    set_target_properties(faulty_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(faulty_${name} PRIVATE fault_injector cameo_recording cameo_ipc)
    target_link_options(faulty_${name} PRIVATE ${wrapped} LINKER:--no-undefined,-z,now,-z,nodelete)
    add_dependencies(fault_injection faulty_${name})
endfunction()

add_faulty(cameo-agent $<TARGET_OBJECTS:cameo_agent>)
foreach(name call_counts class_loads exceptions method_timing)
    add_faulty(${name} $<TARGET_OBJECTS:${name}>)
endforeach()
foreach(name events hooks il_edit il_rejit il_wrap names objects stacks)
    add_faulty(${name} $<TARGET_OBJECTS:profiler_${name}>)
endforeach()

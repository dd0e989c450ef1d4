cameo_sources(sources)
file(GLOB entries CONFIGURE_DEPENDS *_entry.c)
list(FILTER sources EXCLUDE REGEX "/[a-z]+_entry\\.c$")

# An archive for the unit tests; libcameo-agent.so takes all of it.
add_library(cameo_agent STATIC ${sources})
target_link_libraries(cameo_agent PUBLIC cameo::kit cameo_recording cameo_ipc)
target_compile_definitions(cameo_agent PRIVATE AGENT_VERSION="${PROJECT_VERSION}"
                                               AGENT_ARCH="${CAMEO_CPU}")
# With no jump tables, a test can follow every branch that the signal handler can take.
target_compile_options(cameo_agent PRIVATE -fno-jump-tables)

# A library serves one command at a time, so those that run beside a recording have their own.
function(add_agent name)
    cameo_add_profiler(cameo-${name} ${ARGN})
    target_link_libraries(cameo-${name} PRIVATE cameo_recording cameo_ipc pthread)
    # A signal may arrive at any time: bind every symbol at load, and never unmap the handler.
    target_link_options(cameo-${name} PRIVATE LINKER:-z,now LINKER:-z,nodelete)
    add_dependencies(agents cameo-${name})
endfunction()

add_custom_target(agents)
add_agent(agent $<TARGET_OBJECTS:cameo_agent>)
foreach(entry IN LISTS entries)
    string(REGEX REPLACE ".*/(.*)_entry.c" "\\1" name ${entry})
    add_agent(${name} ${entry})
    target_link_libraries(cameo-${name} PRIVATE cameo_agent)
    install(TARGETS cameo-${name} LIBRARY DESTINATION lib)
endforeach()

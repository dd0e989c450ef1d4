cameo_sources(sources)

# An archive for the unit tests; the agent takes all of it.
add_library(cameo_agent STATIC ${sources})
target_link_libraries(cameo_agent PUBLIC cameo::kit cameo_recording cameo_ipc)
target_compile_definitions(cameo_agent PRIVATE AGENT_VERSION="${PROJECT_VERSION}"
                                               AGENT_ARCH="${CAMEO_CPU}")
# With no jump tables, a test can follow every branch that the signal handler can take.
target_compile_options(cameo_agent PRIVATE -fno-jump-tables)

cameo_add_profiler(cameo-agent $<TARGET_OBJECTS:cameo_agent>)
target_link_libraries(cameo-agent PRIVATE cameo_recording cameo_ipc pthread)
# A signal may arrive at any time: bind every symbol at load, and never unmap the handler.
target_link_options(cameo-agent PRIVATE LINKER:-z,now LINKER:-z,nodelete)

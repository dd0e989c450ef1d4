cameo_sources(sources)
if(NOT sources)
    set(sources ${PROJECT_SOURCE_DIR}/src/kit/scope.c)
endif()

# An archive for the unit tests; the agent takes all of it.
add_library(cameo_agent STATIC ${sources})
target_link_libraries(cameo_agent PUBLIC cameo::kit cameo_recording)

cameo_add_profiler(cameo-agent $<TARGET_OBJECTS:cameo_agent>)
target_link_libraries(cameo-agent PRIVATE cameo_recording)
# A signal may arrive at any time: bind every symbol at load, and never unmap the handler.
target_link_options(cameo-agent PRIVATE LINKER:-z,now LINKER:-z,nodelete)

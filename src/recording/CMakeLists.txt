cameo_sources(sources)
add_library(cameo_recording STATIC ${sources})
target_link_libraries(cameo_recording PUBLIC cameo_util)

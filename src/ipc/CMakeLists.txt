cameo_sources(sources)
add_library(cameo_ipc STATIC ${sources})
target_link_libraries(cameo_ipc PUBLIC cameo_util)

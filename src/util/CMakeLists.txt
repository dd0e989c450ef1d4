cameo_sources(sources)
list(FILTER sources EXCLUDE REGEX "/command/[^/]*$")
add_library(cameo_util STATIC ${sources})

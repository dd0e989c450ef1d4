cameo_sources(sources)
list(FILTER sources EXCLUDE REGEX "/util/command/[^/]*$")
add_library(cameo_util STATIC ${sources})

cameo_sources(sources)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")

# `cameo new` writes the walk-through's own profiler.
set(walk_through ${PROJECT_SOURCE_DIR}/examples/assembly_loads/assembly_loads.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${walk_through})
file(READ ${walk_through} bytes HEX)
string(REGEX REPLACE ".." "'\\\\x\\0'," bytes "${bytes}")
file(CONFIGURE OUTPUT walk_through.c CONTENT "const char cli_walk_through[] = {${bytes} 0};\n")
list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/walk_through.c)

# Everything but main, so that the unit tests can link it.
add_library(cameo_cli STATIC ${sources})
target_link_libraries(cameo_cli PUBLIC cameo_report cameo::kit ${CMAKE_DL_LIBS})
target_compile_definitions(cameo_cli PUBLIC CAMEO_VERSION="${PROJECT_VERSION}")

add_executable(cameo main.c)
target_link_libraries(cameo PRIVATE cameo_cli)

# Adds to `sources` the text of the walk-through's profiler, which `cameo new` writes.
set(walk_through ${PROJECT_SOURCE_DIR}/examples/assembly_loads/assembly_loads.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${walk_through})
file(READ ${walk_through} bytes HEX)
string(REGEX REPLACE ".." "'\\\\x\\0'," bytes "${bytes}")
file(CONFIGURE OUTPUT walk_through.c CONTENT "const char cli_walk_through[] = {${bytes} 0};\n")
list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/walk_through.c)

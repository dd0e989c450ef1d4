cameo_sources(sources)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
include(${PROJECT_SOURCE_DIR}/cmake/walk-through.cmake)

# Everything but main, so that the unit tests can link it.
add_library(cameo_cli STATIC ${sources})
target_link_libraries(cameo_cli PUBLIC cameo_report cameo_ipc cameo::kit ${CMAKE_DL_LIBS})
target_compile_definitions(cameo_cli PUBLIC CAMEO_VERSION="${PROJECT_VERSION}")

add_executable(cameo main.c)
target_link_libraries(cameo PRIVATE cameo_cli)

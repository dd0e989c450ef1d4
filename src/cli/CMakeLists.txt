cameo_sources(sources)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
if(NOT sources)
    file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/empty.c "int main(void){return 0;}")
    add_executable(cameo ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
    return()
endif()

# Everything but main, so that the unit tests can link it.
add_library(cameo_cli STATIC ${sources})
target_link_libraries(cameo_cli PUBLIC cameo_report cameo::kit)
target_compile_definitions(cameo_cli PUBLIC CAMEO_VERSION="${PROJECT_VERSION}")

add_executable(cameo main.c)
target_link_libraries(cameo PRIVATE cameo_cli)

cameo_sources(sources)
find_package(PkgConfig REQUIRED)
pkg_check_modules(report_libraries REQUIRED IMPORTED_TARGET libdw libelf nettle zlib)
find_library(demangler iberty REQUIRED)

file(GLOB viewer_files CONFIGURE_DEPENDS html/viewer/*)
add_custom_command(OUTPUT viewer.c DEPENDS ${viewer_files}
                   COMMAND ${CMAKE_COMMAND} -DOUTPUT=viewer.c
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/html/viewer/embed.cmake VERBATIM)

add_library(cameo_report STATIC ${sources} viewer.c)
target_link_libraries(cameo_report PUBLIC cameo_recording cameo_util_command
                                          PkgConfig::report_libraries ${demangler} m)

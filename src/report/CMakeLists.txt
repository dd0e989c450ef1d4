cameo_sources(sources)
find_package(PkgConfig REQUIRED)
pkg_check_modules(report_libraries REQUIRED IMPORTED_TARGET libdw libelf zlib)
find_library(demangler iberty REQUIRED)

add_library(cameo_report STATIC ${sources})
target_link_libraries(cameo_report PUBLIC cameo_recording PkgConfig::report_libraries
                                          ${demangler} m)

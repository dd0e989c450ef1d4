cameo_sources(sources)
add_library(cameo_kit STATIC ${sources})
add_library(cameo::kit ALIAS cameo_kit)
set_target_properties(cameo_kit PROPERTIES OUTPUT_NAME cameo EXPORT_NAME kit)
target_compile_features(cameo_kit PUBLIC c_std_11)
target_include_directories(cameo_kit PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                            $<INSTALL_INTERFACE:include>)

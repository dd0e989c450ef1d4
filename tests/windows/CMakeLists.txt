# A stand-in for .NET Framework, and what lets test programs and profilers that were written for
# Linux run on Windows unchanged.
add_executable(framework framework.c)
set_target_properties(framework PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/native)
target_link_libraries(framework PRIVATE ole32 uuid)

# libc.dll, for [DllImport("libc")]. scripts/test-windows puts its folder on the path.
add_library(native_libc MODULE libc.def gnu.c)
set_target_properties(native_libc PROPERTIES OUTPUT_NAME c
                                             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/native)
target_link_libraries(native_libc PRIVATE -static pthread)

target_sources(profiler_api PRIVATE gnu.c)
target_include_directories(profiler_api PRIVATE .)
target_compile_options(profiler_api PRIVATE --include=gnu.h)

foreach(major 8 9 10)
    add_executable(host${major} host.c)
    set_target_properties(host${major} PROPERTIES OUTPUT_NAME dotnet RUNTIME_OUTPUT_DIRECTORY
                                                  ${PROJECT_BINARY_DIR}/hosts/${major})
    target_compile_definitions(
        host${major} PRIVATE DOTNET_FOLDER="${PROJECT_SOURCE_DIR}/.tools/windows/${major}/dotnet")
    target_link_options(host${major} PRIVATE -municode)
endforeach()

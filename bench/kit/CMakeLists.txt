# The profilers in C that bench/kit.py times.
if(WIN32)
    return()
endif()
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/profilers)
add_compile_options(-Wno-unused-parameter)

add_library(bench_vtable MODULE vtable.c)
cameo_add_profiler(bench_transitions counter.c)
cameo_add_profiler(bench_calls counter.c)
target_compile_definitions(bench_calls PRIVATE COUNT_CALLS)

# Each NAME_fuzz.c is a libFuzzer target, which run.py builds and runs. Other builds only compile
# them, so that they keep up with the code and are linted.
cameo_sources(sources)
add_compile_definitions(TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
if(NOT CAMEO_FUZZ)
    add_library(fuzz_targets OBJECT ${sources})
    target_link_libraries(fuzz_targets PRIVATE cameo_cli)
    return()
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/targets)
set(support ${sources})
list(FILTER sources INCLUDE REGEX "_fuzz\\.c$")
list(FILTER support EXCLUDE REGEX "_fuzz\\.c$")

# It comes first on the linker's line, so a stand-in that a target calls replaces the real thing.
add_library(fuzz_support STATIC ${support})
target_link_libraries(fuzz_support PUBLIC cameo_cli cameo_agent)
target_link_options(fuzz_support INTERFACE -fsanitize=fuzzer)

foreach(file IN LISTS sources)
    cmake_path(GET file STEM name)
    add_executable(${name} ${file})
    target_link_libraries(${name} PRIVATE fuzz_support)
endforeach()
target_link_options(reply_fuzz PRIVATE LINKER:--wrap=poll)

# arm64's unwind codes can be read on any CPU.
add_executable(frame_arm64_fuzz frame_fuzz.c ${PROJECT_SOURCE_DIR}/src/agent/unwind/pdata_arm64.c)
target_link_libraries(frame_arm64_fuzz PRIVATE fuzz_support)

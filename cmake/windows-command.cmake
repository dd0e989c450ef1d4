# The agent and the command on Windows, which are the Linux ones less everything for recordings.
enable_language(RC)

# The few POSIX calls that the shared files make. These headers come before MinGW's, so that its
# pthreads library, which adds an exception handler to the whole process, stays out of the agent.
cameo_sources(sources src/posix)
add_library(cameo_posix STATIC ${sources})
target_include_directories(cameo_posix PUBLIC src/posix)

target_link_libraries(cameo_ipc PUBLIC cameo_posix)

cameo_sources(sources src/agent)
list(FILTER sources INCLUDE REGEX "/src/agent/(base/|host/|trace/|entry_)")
cameo_add_profiler(cameo-agent ${sources})
target_link_libraries(cameo-agent PRIVATE cameo_ipc)

cameo_sources(sources src/cli)
list(FILTER sources EXCLUDE REGEX "/cli/((record|stacks)/.*|cmd_(record|heap|stacks|report|diff)|base/(report|label)_options)\\.c$")
include(cmake/walk-through.cmake)
list(APPEND sources src/recording/events.c)
add_executable(cameo ${sources} src/cli/cameo.rc)
target_compile_definitions(cameo PRIVATE CAMEO_VERSION="${PROJECT_VERSION}")
target_link_libraries(cameo PRIVATE cameo_ipc cameo_util_command cameo::kit bcrypt ntdll)
target_link_options(cameo PRIVATE -static LINKER:--gc-sections)

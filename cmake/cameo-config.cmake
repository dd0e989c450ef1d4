# find_package(cameo) gives the target cameo::kit and the function cameo_add_profiler.
if(MSVC)
    set(cameo_FOUND FALSE)
    set(cameo_NOT_FOUND_MESSAGE "cameo's library is built for MinGW-w64, not MSVC. Delete the \
build folder, and configure with: -G Ninja -DCMAKE_C_COMPILER=gcc")
    return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/profiler.cmake")

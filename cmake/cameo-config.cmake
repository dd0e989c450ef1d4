# find_package(cameo) gives the target cameo::kit and the function cameo_add_profiler.
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/profiler.cmake")

cmake_minimum_required(VERSION 3.21)
project(cameo VERSION 0.1.0 LANGUAGES C ASM
        DESCRIPTION "The .NET profiling API for plain C, and a profiler built on it")

# Pulled into another project, cameo builds the kit alone, which needs only a C compiler.
option(CAMEO_BUILD_COMMAND "Build the agent and the cameo command" ${PROJECT_IS_TOP_LEVEL})
option(CAMEO_BUILD_TESTS "Build the examples and the tests" OFF)
option(CAMEO_INSTALL "Generate the install rules" ${PROJECT_IS_TOP_LEVEL})
option(CAMEO_WERROR "Treat warnings as errors" OFF)
set(CAMEO_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()

include(cmake/options.cmake)
include(cmake/sources.cmake)
include(cmake/profiler.cmake)

add_subdirectory(src/kit)
if(CAMEO_BUILD_COMMAND)
    add_subdirectory(src/recording)
    add_subdirectory(src/agent)
    add_subdirectory(src/report)
    add_subdirectory(src/cli)
endif()
if(CAMEO_BUILD_TESTS)
    enable_testing()
    add_subdirectory(examples)
    add_subdirectory(tests)
endif()
if(CAMEO_INSTALL)
    include(cmake/install.cmake)
endif()

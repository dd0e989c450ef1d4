# A toolchain file: builds for the Linux that CAMEO_SYSROOT names, a folder of .tools/sysroot that
# `scripts/setup cross` fills:
#   linux-x64, linux-arm64              glibc 2.17, for the kit and the agent
#   linux-musl-x64, linux-musl-arm64    musl, likewise
#   debian-arm64                        all that the command and the tests need too
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CAMEO_SYSROOT)
cmake_path(SET sysroot NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../.tools/sysroot/${CAMEO_SYSROOT})
if(NOT CAMEO_SYSROOT OR NOT IS_DIRECTORY ${sysroot})
    message(FATAL_ERROR "There is no ${sysroot}. Run: scripts/setup cross")
endif()

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
if(CAMEO_SYSROOT MATCHES "arm64$")
    set(CMAKE_SYSTEM_PROCESSOR aarch64)
endif()
set(gnu ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
set(CMAKE_C_COMPILER ${gnu}-gcc)
set(CMAKE_CXX_COMPILER ${gnu}-g++)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)

if(CAMEO_SYSROOT MATCHES "^debian")
    set(CMAKE_SYSROOT ${sysroot})
    set(CMAKE_LIBRARY_ARCHITECTURE ${gnu})
    set(CMAKE_SKIP_RPATH ON)
    set(ENV{PKG_CONFIG_LIBDIR} ${sysroot}/usr/lib/${gnu}/pkgconfig:${sysroot}/usr/share/pkgconfig)
    set(ENV{PKG_CONFIG_SYSROOT_DIR} ${sysroot})
    set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${CMAKE_SYSTEM_PROCESSOR} -L ${sysroot})
    return()
endif()

# Given --sysroot alone, Debian's GCC still finds its own C library first, and says nothing. So the
# headers are named one by one, and -B puts the libraries ahead of all others.
execute_process(COMMAND ${gnu}-gcc -print-file-name=include OUTPUT_VARIABLE builtin
                OUTPUT_STRIP_TRAILING_WHITESPACE)
if(CAMEO_SYSROOT MATCHES "musl")
    set(musl ${CMAKE_SYSTEM_PROCESSOR}-linux-musl)
    set(headers ${sysroot}/usr/include/${musl} ${builtin} ${sysroot}/usr/include
                ${sysroot}/usr/include/${gnu})
    set(libraries ${sysroot}/usr/lib/${musl})
    set(CMAKE_EXE_LINKER_FLAGS_INIT -Wl,--dynamic-linker=${libraries}/libc.so)
else()
    set(sysroot ${sysroot}/${CMAKE_SYSTEM_PROCESSOR}-conda-linux-gnu/sysroot)
    set(headers ${builtin} ${sysroot}/usr/include)
    set(libraries ${sysroot}/usr/lib64)
endif()
set(CMAKE_SYSROOT ${sysroot})
list(JOIN headers " -isystem " headers)
set(CMAKE_C_FLAGS_INIT "-nostdinc -isystem ${headers} -B${libraries} -static-libgcc")
if(CAMEO_SYSROOT STREQUAL "linux-musl-arm64") # libgcc's atomics call a private function of glibc
    string(APPEND CMAKE_C_FLAGS_INIT " -mno-outline-atomics")
endif()

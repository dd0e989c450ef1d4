# Picks source files for the target platform by their names.

string(TOLOWER "${CMAKE_SYSTEM_NAME}" CAMEO_OS)
string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" CAMEO_CPU)
string(REGEX REPLACE "^(x86_64|amd64)$" x64 CAMEO_CPU "${CAMEO_CPU}")
string(REGEX REPLACE "^aarch64$" arm64 CAMEO_CPU "${CAMEO_CPU}")

# cameo_sources(OUT [DIR]): the C and assembly files below DIR, less those whose names end in
# another platform's _linux, _windows, _x64 or _arm64.
function(cameo_sources out)
    set(dir ${CMAKE_CURRENT_SOURCE_DIR}/${ARGN})
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${dir}/*.c ${dir}/*.S)
    set(foreign linux windows x64 arm64)
    list(REMOVE_ITEM foreign ${CAMEO_OS} ${CAMEO_CPU})
    list(JOIN foreign "|" foreign)
    list(FILTER files EXCLUDE REGEX "_(${foreign})(_x64|_arm64)?(_test)?\\.[cS]$")
    set(${out} ${files} PARENT_SCOPE)
endfunction()

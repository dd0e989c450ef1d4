# cmake -DOUTPUT=FILE.c -P embed.cmake: joins the viewer into one page, as a C array.
#
# The modules become one script, each after those it imports and without its import lines. So an
# import takes one line and renames nothing, and no two modules declare the same name.
cmake_minimum_required(VERSION 3.21)

function(add_module name)
    get_property(seen GLOBAL PROPERTY seen)
    if(name IN_LIST seen)
        return()
    endif()
    set_property(GLOBAL APPEND PROPERTY seen ${name})
    file(READ ${CMAKE_CURRENT_LIST_DIR}/${name} text)
    if(text MATCHES "\nimport [^\n\"]*\n")
        message(FATAL_ERROR "${name}: an import must take one line; split it into two imports")
    endif()
    string(REGEX MATCHALL "\nimport [^\n\"]*\"\\./[a-z-]+\\.js" imports "${text}")
    foreach(import IN LISTS imports)
        string(REGEX MATCH "[a-z-]+\\.js$" imported "${import}")
        add_module(${imported})
    endforeach()
    string(REGEX REPLACE "\nimport [^\n]*" "" text "${text}")
    set_property(GLOBAL APPEND_STRING PROPERTY script "${text}\n")
endfunction()

add_module(main.js)
get_property(script GLOBAL PROPERTY script)

set(style "")
foreach(name theme layout tables requests counters)
    file(READ ${CMAKE_CURRENT_LIST_DIR}/${name}.css text)
    string(APPEND style "${text}")
endforeach()

file(READ ${CMAKE_CURRENT_LIST_DIR}/page.html page)
string(REGEX REPLACE "<!-- script -->.*" "" page "${page}")
string(REPLACE "<!-- style -->" "<style>\n${style}</style>" page "${page}")
string(HEX "${page}<script type=\"module\">\n${script}</script>\n" bytes)
string(REPEAT "." 40 line)
string(REGEX REPLACE "${line}" "\\0\n" bytes "${bytes}")
string(REGEX REPLACE "[0-9a-f][0-9a-f]" "0x\\0," bytes "${bytes}")
file(WRITE ${OUTPUT} "// Made by embed.cmake from src/report/html/viewer.
#include <stddef.h>
const unsigned char html_viewer[] = {
${bytes}
};
const size_t html_viewer_size = sizeof html_viewer;
")

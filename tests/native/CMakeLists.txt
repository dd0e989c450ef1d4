# Native libraries that the programs under test call: NAME.c(pp) becomes build/native/libNAME.so.
enable_language(CXX)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/native)
set(CMAKE_C_VISIBILITY_PRESET default)
add_compile_options($<$<COMPILE_LANGUAGE:C>:-Wno-missing-prototypes>)

file(GLOB files CONFIGURE_DEPENDS *.c *.cpp)
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_library(native_${name} MODULE ${file})
    set_target_properties(native_${name} PROPERTIES OUTPUT_NAME ${name})
    target_link_libraries(native_${name} PRIVATE pthread ${CMAKE_DL_LIBS})
endforeach()

# Each folder that holds C is one profiler: examples/NAME becomes build/examples/libNAME.so.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)

file(GLOB files CONFIGURE_DEPENDS */*.c)
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    cameo_add_profiler(${name} ${file})
    target_link_libraries(${name} PRIVATE pthread)
endforeach()

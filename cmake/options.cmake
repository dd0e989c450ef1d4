# How cameo's own code is compiled. None of it reaches a project that uses the kit.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# The build tree has the shape of an installed one, so the command finds the rest in either.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

include_directories(${PROJECT_SOURCE_DIR}/src)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wundef -Wvla -Wformat=2 -Wno-format-nonliteral
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    -ffunction-sections -fdata-sections)
if(WIN32)
    add_compile_definitions(WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
    # The code calls MinGW's C99 printf, but GCC checks our own formats against the old Windows one.
    add_compile_options(-Wno-format)
endif()
if(CAMEO_WERROR)
    add_compile_options(-Werror)
endif()
if(CAMEO_SANITIZE)
    add_compile_options(-fsanitize=${CAMEO_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${CAMEO_SANITIZE})
endif()

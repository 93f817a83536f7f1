# How the project's own programs (tests, examples, benchmarks) are built. None of this reaches a user of the library.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Published maps cannot ship with the library, so they are looked for beside the checkout.
cmake_path(SET lodestar_default_data NORMALIZE "${PROJECT_SOURCE_DIR}/../shared/data")

set(lodestar_warnings -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow)

if(LODESTAR_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()

# What every program links: the library, the warnings and, where they are on, the components.
add_library(lodestar_program INTERFACE)
target_link_libraries(lodestar_program INTERFACE lodestar::lodestar)
if(MSVC)
    target_compile_options(lodestar_program INTERFACE /W4 /utf-8 /bigobj $<$<BOOL:${LODESTAR_WERROR}>:/WX>)
    target_compile_definitions(lodestar_program INTERFACE _CRT_SECURE_NO_WARNINGS)
else()
    target_compile_options(lodestar_program INTERFACE ${lodestar_warnings} $<$<BOOL:${LODESTAR_WERROR}>:-Werror>)
endif()

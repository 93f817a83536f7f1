# The `lint` target: formatting, include layers, each header compiled alone by gcc and clang, and clang-tidy.

find_program(LODESTAR_CLANG_FORMAT NAMES clang-format-14 clang-format REQUIRED)
find_program(LODESTAR_RUN_CLANG_TIDY NAMES run-clang-tidy-14 run-clang-tidy REQUIRED)
find_program(LODESTAR_GCC g++ REQUIRED)
find_program(LODESTAR_CLANG clang++ REQUIRED)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include include/*.hpp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    include/*.hpp src/*.[ch]pp tests/*.[ch]pp bench/*.[ch]pp examples/*.[ch]pp fuzz/*.[ch]pp web/*.[ch]pp)

add_custom_target(format COMMAND ${LODESTAR_CLANG_FORMAT} -i ${sources}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMENT "Formatting" VERBATIM)
add_custom_target(lint_format COMMAND ${LODESTAR_CLANG_FORMAT} --dry-run --Werror ${sources}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} COMMENT "Checking the format (./dev format fixes it)" VERBATIM)

add_custom_target(lint_layers COMMAND ${CMAKE_COMMAND} -P ${PROJECT_SOURCE_DIR}/cmake/layers.cmake
    COMMAND ${CMAKE_COMMAND} -DSCRATCH=${PROJECT_BINARY_DIR}/layers -P ${PROJECT_SOURCE_DIR}/tests/layers.cmake
    COMMENT "Checking that includes follow the layout" VERBATIM)

# By default gcc spends up to a third of its time on a header in collecting its own garbage.
set(options_for_GCC --param=ggc-min-heapsize=1000000)

set(stamps "")
set(includes "")
foreach(header IN LISTS headers)
    set(unit ${PROJECT_BINARY_DIR}/headers/${header}.cpp)
    file(CONFIGURE OUTPUT ${unit} CONTENT "#include <${header}>\n")
    string(APPEND includes "#include <${header}>\n")
    foreach(compiler GCC CLANG)
        set(stamp ${unit}.${compiler})
        add_custom_command(OUTPUT ${stamp}
            COMMAND ${LODESTAR_${compiler}} -std=c++20 -fsyntax-only ${lodestar_warnings} -Werror ${options_for_${compiler}}
                -I${PROJECT_SOURCE_DIR}/include -MD -MF ${stamp}.d -MT ${stamp} ${unit}
            COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
            DEPFILE ${stamp}.d COMMENT "${header} alone (${compiler})" COMMAND_EXPAND_LISTS VERBATIM)
        list(APPEND stamps ${stamp})
    endforeach()
endforeach()
add_custom_target(lint_headers DEPENDS ${stamps})

# Puts every header in the compilation database, even one that no program includes.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/headers/all.cpp CONTENT "${includes}")
add_library(all_headers OBJECT EXCLUDE_FROM_ALL ${PROJECT_BINARY_DIR}/headers/all.cpp
    tests/portability/golden.cpp tests/portability/engine.cpp tests/packaging/game/game.cpp)
target_link_libraries(all_headers PRIVATE lodestar_program)

# Generated sources find the configuration here, wherever the build folder is. Fetched packages are not ours to lint.
configure_file(.clang-tidy ${PROJECT_BINARY_DIR}/.clang-tidy COPYONLY)
add_custom_target(lint COMMAND ${LODESTAR_RUN_CLANG_TIDY} -quiet -p ${PROJECT_BINARY_DIR} "^(?!.*/_deps/)"
    COMMENT "Running clang-tidy" USES_TERMINAL VERBATIM)
add_dependencies(lint lint_format lint_layers lint_headers)

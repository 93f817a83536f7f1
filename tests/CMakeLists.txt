# One executable for each folder or group of folders (test_search, ...), and one ctest test per file (core.path, ...).

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support_sources EXCLUDE REGEX "_test\\.cpp$")
add_library(lodestar_test_support OBJECT ${support_sources})
target_include_directories(lodestar_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(lodestar_test_support PUBLIC lodestar_program Catch2::Catch2 Threads::Threads)
target_compile_definitions(lodestar_test_support PUBLIC
    LODESTAR_DEFAULT_DATA="${lodestar_default_data}"
    LODESTAR_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
    LODESTAR_SANITIZED=$<BOOL:${LODESTAR_SANITIZE}>)
if(Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3)
    target_compile_definitions(lodestar_test_support PUBLIC LODESTAR_CATCH2_V2)
endif()
if(NOT MSVC)
    # Catch2's own runner needs no optimising.
    set_source_files_properties(support/main.cpp PROPERTIES COMPILE_OPTIONS "-O0;-g0;-fno-sanitize=all")
endif()

# What `./dev test sanitize` builds and runs.
add_custom_target(unit_tests)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)

# OMPL is a second opinion on the lengths of curves. A packaged one can link only with the usual standard library.
include(${PROJECT_SOURCE_DIR}/cmake/find.cmake)
lodestar_find_files(ompl ompl/base/spaces/DubinsStateSpace.h PATH_SUFFIXES ompl-1.7 ompl-1.6 ompl-1.5)
find_path(LODESTAR_EIGEN_HEADERS Eigen/Core PATH_SUFFIXES eigen3)
if(lodestar_ompl AND LODESTAR_EIGEN_HEADERS AND NOT CMAKE_CXX_FLAGS MATCHES "-stdlib=|-m32|_GLIBCXX_DEBUG")
    add_library(lodestar_ompl_curves STATIC vehicle/ompl_curves.cpp)
    target_compile_features(lodestar_ompl_curves PRIVATE cxx_std_17)
    target_compile_options(lodestar_ompl_curves PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
    target_include_directories(lodestar_ompl_curves SYSTEM PRIVATE ${LODESTAR_EIGEN_HEADERS})
    target_link_libraries(lodestar_ompl_curves PRIVATE ${lodestar_ompl})
    set_target_properties(lodestar_ompl_curves PROPERTIES EXPORT_COMPILE_COMMANDS OFF) # to lint it would parse Eigen
    # Outside the batch, which then need not be compiled again when OMPL is installed.
    set_source_files_properties(vehicle/ompl_test.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    message(STATUS "OMPL was not found or cannot be linked: leaving out the test vehicle.ompl")
    list(REMOVE_ITEM test_sources vehicle/ompl_test.cpp)
endif()

foreach(source IN LISTS test_sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET source STEM stem)
    string(REPLACE "/" "_" folder "${folder}")
    if(folder STREQUAL "")
        set(folder top)
    endif()

    # Compiling takes far longer than running, so folders that instantiate the same searches share a program.
    string(REGEX REPLACE "^(core|draw|generate|graph|grid)$" search program ${folder})
    string(REGEX REPLACE "^(baking|index|wrappers)$" worlds program ${program})
    string(REGEX REPLACE "^(costmap|vehicle)$" shape program ${program})
    string(REGEX REPLACE "^(crowd|recast)$" navmesh program ${program})
    # These repeat the others' searches on more kinds of map, and are the slowest to compile under the sanitizers.
    if(LODESTAR_SANITIZE AND folder STREQUAL "wrappers")
        set(program wrappers)
    endif()
    if(NOT TARGET test_${program})
        add_executable(test_${program})
        target_link_libraries(test_${program} PRIVATE lodestar_test_support)
        # A batch parses Catch2 and instantiates the searches once. Its files share one anonymous namespace.
        set_target_properties(test_${program} PROPERTIES UNITY_BUILD ${LODESTAR_UNITY_TESTS} UNITY_BUILD_BATCH_SIZE 32)
    endif()
    target_sources(test_${program} PRIVATE ${source})

    string(REGEX REPLACE "_test$" "" name "${folder}.${stem}")
    add_test(NAME ${name} COMMAND test_${program} --filenames-as-tags "[#${stem}]~[.]")
    set_tests_properties(${name} PROPERTIES FAIL_REGULAR_EXPRESSION "No test cases matched" TIMEOUT 600)
    if(NOT program STREQUAL "wrappers")
        add_dependencies(unit_tests test_${program})
        set_tests_properties(${name} PROPERTIES LABELS unit)
    endif()
    if(stem MATCHES "_data_test$")
        set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 LABELS "data;unit" COST 100)
    endif()
endforeach()
target_link_libraries(test_shape PRIVATE $<TARGET_NAME_IF_EXISTS:lodestar_ompl_curves>)

# A test that runs `program` in a scratch copy of fixtures/, and expects an exit code and output matching a regex.
function(lodestar_add_run_test name exit_code output program)
    set(command $<TARGET_FILE:${program}> ${ARGN})
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-DCOMMAND=${command}" -DEXIT_CODE=${exit_code} "-DOUTPUT=${output}"
        -DFIXTURES=${PROJECT_SOURCE_DIR}/tests/fixtures -DSCRATCH=${PROJECT_BINARY_DIR}/scratch/${name}
        -P ${PROJECT_SOURCE_DIR}/cmake/expect_run.cmake)
endfunction()

include(examples.cmake)
add_subdirectory(stress)

# The rest gains little from a second run under the sanitizers, and is not code to lint.
if(LODESTAR_SANITIZE OR LODESTAR_LINT)
    return()
endif()

include(debugger.cmake)
include(packaging.cmake)
include(portability.cmake)

if(MSVC)
    set(syntax_only /std:c++20 /EHsc /Zs)
else()
    set(syntax_only -std=c++20 -fsyntax-only)
endif()
set(compile ${CMAKE_CXX_COMPILER} ${syntax_only} -I${PROJECT_SOURCE_DIR}/include)
file(GLOB mistakes CONFIGURE_DEPENDS compile_fail/*.cpp)
foreach(source IN LISTS mistakes)
    cmake_path(GET source STEM stem)
    add_test(NAME compile_fail.${stem} COMMAND ${CMAKE_COMMAND} "-DCOMMAND=${compile}" -DSOURCE=${source}
        -P ${PROJECT_SOURCE_DIR}/cmake/expect_compile_error.cmake)
endforeach()

include(${PROJECT_SOURCE_DIR}/cmake/snippets.cmake)
add_custom_target(test_docs)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page IN LISTS pages)
    file(RELATIVE_PATH stem ${PROJECT_SOURCE_DIR} ${page})
    string(REGEX REPLACE "\\.md$" "" stem "${stem}")
    string(MAKE_C_IDENTIFIER "${stem}" stem)
    lodestar_extract_snippets(${page} ${CMAKE_CURRENT_BINARY_DIR}/snippets/${stem} programs)
    foreach(source IN LISTS programs)
        cmake_path(GET source STEM name)
        add_executable(snippets_${name} ${source})
        add_dependencies(test_docs snippets_${name})
        target_link_libraries(snippets_${name} PRIVATE lodestar::io lodestar::recast Threads::Threads)
        target_compile_options(snippets_${name} PRIVATE -UNDEBUG -DLODESTAR_NO_FORCED_INLINING)
        if(NOT MSVC)
            target_compile_options(snippets_${name} PRIVATE
                -O0 -Wall -Wextra -Wno-unused -Wno-unused-parameter $<$<BOOL:${LODESTAR_WERROR}>:-Werror>)
        endif()
        set_target_properties(snippets_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY snippets)
        lodestar_add_run_test(snippets.${name} 0 "" snippets_${name})
    endforeach()
endforeach()

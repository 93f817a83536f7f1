# The build's options. With none set nothing is compiled, and only the headers are installed.

# Declares an option whose default, AUTO, is on when any of the further arguments is. The result is not cached, so it
# follows them when a build folder is configured again.
function(lodestar_auto_option name description)
    if(NOT PROJECT_IS_TOP_LEVEL) # AUTO would read as true in the enclosing project.
        option(${name} "${description}" OFF)
    elseif(NOT DEFINED ${name})
        set(${name} AUTO CACHE STRING "${description}")
        set_property(CACHE ${name} PROPERTY STRINGS AUTO ON OFF)
    endif()
    if(${name} STREQUAL "AUTO")
        set(${name} OFF PARENT_SCOPE)
        foreach(cause IN LISTS ARGN)
            if(${cause})
                set(${name} ON PARENT_SCOPE)
            endif()
        endforeach()
    endif()
endfunction()

# The BUILD_TESTING of a project that includes Lodestar is about that project's tests.
set(lodestar_programs "")
if(PROJECT_IS_TOP_LEVEL)
    option(BUILD_TESTING "Build the tests, and with them the examples, the components and the command" OFF)
    lodestar_auto_option(LODESTAR_BUILD_TESTS "Build the tests (Catch2); AUTO follows BUILD_TESTING" BUILD_TESTING)
    lodestar_auto_option(LODESTAR_BUILD_CLI "Build and install the lodestar command (CLI11)" LODESTAR_BUILD_TESTS)
    option(LODESTAR_BUILD_BENCH "Offer the lodestar_bench target (Google Benchmark, Boost.Graph)" OFF)
    option(LODESTAR_BUILD_FUZZ "Offer the fuzz_* targets (clang with libFuzzer)" OFF)
    option(LODESTAR_LINT "Offer the lint target (clang-format, clang-tidy, g++ and clang++)" OFF)
    option(LODESTAR_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
    option(LODESTAR_UNITY_TESTS "Compile the test files of a folder in batches" ON)
    option(LODESTAR_WERROR "Treat warnings in the project's own programs as errors" OFF)
    set(lodestar_programs LODESTAR_BUILD_TESTS LODESTAR_BUILD_CLI LODESTAR_BUILD_BENCH LODESTAR_BUILD_FUZZ)
endif()

lodestar_auto_option(LODESTAR_IO
    "Offer lodestar::io (pugixml, nlohmann/json, yaml-cpp, tinyobjloader, zlib, zstd, libspng, libjpeg)"
    ${lodestar_programs})
lodestar_auto_option(LODESTAR_RECAST "Offer lodestar::recast (Recast and Detour)" ${lodestar_programs})

foreach(program IN LISTS lodestar_programs)
    if(${program} AND NOT (LODESTAR_IO AND LODESTAR_RECAST))
        message(FATAL_ERROR "${program} needs LODESTAR_IO and LODESTAR_RECAST; set both to ON or AUTO")
    endif()
endforeach()

cmake_minimum_required(VERSION 3.21...3.31)
project(lodestar VERSION 0.1.0 DESCRIPTION "Header-only C++20 pathfinding" LANGUAGES CXX)

add_library(lodestar INTERFACE)
add_library(lodestar::lodestar ALIAS lodestar)
target_include_directories(lodestar INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(lodestar INTERFACE cxx_std_20)

add_library(lodestar_io INTERFACE)
add_library(lodestar::io ALIAS lodestar_io)
target_link_libraries(lodestar_io INTERFACE lodestar::lodestar)

# A project that includes Lodestar gets the two targets above and nothing else.
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

option(LODESTAR_BUILD_TESTS "Build the tests (Catch2)" ON)
option(LODESTAR_BUILD_CLI "Build the lodestar command (CLI11)" ON)
option(LODESTAR_BUILD_BENCH "Offer the lodestar_bench target (Google Benchmark, Boost.Graph)" OFF)
option(LODESTAR_LINT "Offer the lint target (clang-format, clang-tidy, g++ and clang++)" OFF)
option(LODESTAR_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(LODESTAR_UNITY_TESTS "Compile the test files of a folder in batches" ON)
option(LODESTAR_WERROR "Treat warnings in the project's own programs as errors" OFF)

include(cmake/programs.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(examples)
if(LODESTAR_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(LODESTAR_BUILD_BENCH)
    add_subdirectory(bench)
endif()
if(LODESTAR_LINT)
    include(cmake/lint.cmake)
endif()

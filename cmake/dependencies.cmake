# Packages for the tests, the command and the benchmarks: the installed one if there is one, else a pinned release.

if(LODESTAR_BUILD_TESTS)
    find_package(Threads REQUIRED)
    find_package(Catch2 CONFIG QUIET)
    if(NOT Catch2_FOUND)
        lodestar_fetch(Catch2 catchorg/Catch2 v3.7.1 Catch2)
    endif()
endif()

if(LODESTAR_BUILD_CLI)
    find_package(CLI11 2 CONFIG QUIET)
    if(NOT CLI11_FOUND)
        lodestar_fetch(CLI11 CLIUtils/CLI11 v2.4.2 CLI11)
    endif()
endif()

if(LODESTAR_BUILD_BENCH)
    find_package(benchmark CONFIG QUIET)
    if(NOT benchmark_FOUND)
        set(BENCHMARK_ENABLE_TESTING OFF)
        set(BENCHMARK_ENABLE_INSTALL OFF)
        set(BENCHMARK_ENABLE_WERROR OFF)
        lodestar_fetch(benchmark google/benchmark v1.9.1 benchmark)
    endif()

    # Without libtcod its column stays empty.
    find_package(PkgConfig QUIET)
    if(PkgConfig_FOUND)
        pkg_check_modules(lodestar_tcod QUIET IMPORTED_TARGET libtcod)
    endif()

    # stb_image alone is the yardstick for loading a PGM.
    find_path(LODESTAR_STB_HEADERS stb_image.h PATH_SUFFIXES stb)
    set(lodestar_stb_headers ${LODESTAR_STB_HEADERS})
    if(NOT lodestar_stb_headers)
        message(STATUS "stb_image is not installed: fetching 2.30")
        FetchContent_Declare(lodestar_stb
            URL https://github.com/nothings/stb/archive/f58f558c120e9b32c217290b80bad1a0729fbb2c.tar.gz
            URL_HASH SHA256=be1a5dad9ac38f42ef8abf00bd7db776101661b77603f832fcc0bae843d82846)
        FetchContent_MakeAvailable(lodestar_stb)
        set(lodestar_stb_headers ${lodestar_stb_SOURCE_DIR})
    endif()

    # Only Boost's headers are used, so nothing of it is built.
    find_path(LODESTAR_BOOST_HEADERS boost/graph/astar_search.hpp)
    add_library(lodestar_boost_graph INTERFACE)
    if(LODESTAR_BOOST_HEADERS)
        target_include_directories(lodestar_boost_graph SYSTEM INTERFACE ${LODESTAR_BOOST_HEADERS})
    else()
        message(STATUS "Boost.Graph is not installed: fetching Boost 1.84.0")
        FetchContent_Declare(boost
            URL https://archives.boost.io/release/1.84.0/source/boost_1_84_0.tar.bz2
            URL_HASH SHA256=cc4b893acf645c9d4b698e9a0f08ca8846aa5d6c68275c14c3e7949c24109454
            SOURCE_SUBDIR headers-only)
        FetchContent_MakeAvailable(boost)
        target_include_directories(lodestar_boost_graph SYSTEM INTERFACE ${boost_SOURCE_DIR})
    endif()
endif()

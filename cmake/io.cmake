# The lodestar::io target: the readers' third-party parsers. Each is the target that the enclosing project already has,
# else the installed package, else a pinned release.

add_library(lodestar_io INTERFACE)
add_library(lodestar::io ALIAS lodestar_io)
target_link_libraries(lodestar_io INTERFACE lodestar::lodestar)

# Sets `out` to the first of the given targets that exists, if need be after looking for `package`.
function(lodestar_find out package)
    foreach(attempt known installed)
        foreach(target IN LISTS ARGN)
            if(TARGET ${target})
                set(${out} ${target} PARENT_SCOPE)
                return()
            endif()
        endforeach()
        if(attempt STREQUAL "known")
            find_package(${package} QUIET)
        endif()
    endforeach()
    set(${out} "" PARENT_SCOPE)
endfunction()

# A function, so that the settings for fetched packages stay inside it.
function(lodestar_link_parsers)
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    set(BUILD_SHARED_LIBS OFF)

    lodestar_find(xml pugixml pugixml::pugixml pugixml)
    if(NOT xml)
        lodestar_fetch(pugixml zeux/pugixml v1.14 pugixml-static)
        set(xml pugixml::pugixml)
    endif()

    lodestar_find(json nlohmann_json nlohmann_json::nlohmann_json)
    if(NOT json)
        lodestar_fetch(nlohmann_json nlohmann/json v3.11.3 nlohmann_json)
        set(json nlohmann_json::nlohmann_json)
    endif()

    lodestar_find(yaml yaml-cpp yaml-cpp::yaml-cpp yaml-cpp)
    if(NOT yaml)
        set(YAML_CPP_BUILD_TOOLS OFF)
        set(YAML_CPP_FORMAT_SOURCE OFF)
        lodestar_fetch(yaml-cpp jbeder/yaml-cpp 0.8.0 yaml-cpp)
        set(yaml yaml-cpp)
        if(NOT MSVC) # this release leaves out an include that gcc 15 needs
            target_compile_options(yaml-cpp PRIVATE "SHELL:-include cstdint")
        endif()
    endif()

    lodestar_find(zlib ZLIB ZLIB::ZLIB zlibstatic)
    if(NOT zlib)
        set(ZLIB_BUILD_EXAMPLES OFF)
        set(SKIP_INSTALL_ALL ON)
        lodestar_fetch(zlib madler/zlib v1.3.1 zlibstatic)
        set_target_properties(zlib PROPERTIES EXCLUDE_FROM_ALL ON)
        set(zlib zlibstatic)
    endif()

    lodestar_find(zstd zstd zstd::libzstd zstd::libzstd_shared zstd::libzstd_static libzstd_static)
    if(NOT zstd)
        set(ZSTD_BUILD_PROGRAMS OFF)
        set(ZSTD_BUILD_SHARED OFF)
        set(ZSTD_BUILD_TESTS OFF)
        set(ZSTD_LEGACY_SUPPORT OFF)
        lodestar_fetch(zstd facebook/zstd v1.5.6 libzstd_static SOURCE_SUBDIR build/cmake)
        set(zstd libzstd_static)
    endif()

    find_path(LODESTAR_STB_HEADERS stb_image.h PATH_SUFFIXES stb)
    set(stb_headers ${LODESTAR_STB_HEADERS})
    if(NOT stb_headers)
        message(STATUS "stb_image is not installed: fetching 2.30")
        FetchContent_Declare(lodestar_stb
            URL https://github.com/nothings/stb/archive/f58f558c120e9b32c217290b80bad1a0729fbb2c.tar.gz
            URL_HASH SHA256=be1a5dad9ac38f42ef8abf00bd7db776101661b77603f832fcc0bae843d82846)
        FetchContent_MakeAvailable(lodestar_stb)
        set(stb_headers ${lodestar_stb_SOURCE_DIR})
    endif()
    set(lodestar_stb_headers ${stb_headers} PARENT_SCOPE)

    # stb_image is compiled once with all its names private, so a program's own copy shares no symbol or setting.
    add_library(lodestar_stb_png STATIC EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/src/stb_png.cpp)
    target_include_directories(lodestar_stb_png SYSTEM PRIVATE ${stb_headers})
    target_link_libraries(lodestar_stb_png PRIVATE lodestar::lodestar)

    target_link_libraries(lodestar_io INTERFACE lodestar_stb_png ${xml} ${json} ${yaml} ${zlib} ${zstd})
endfunction()

lodestar_link_parsers()

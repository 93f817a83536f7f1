# The lodestar::io target: the readers' third-party parsers. Each is the target that the enclosing project already has,
# else the installed package, else a pinned release.

add_library(lodestar_io INTERFACE)
add_library(lodestar::io ALIAS lodestar_io)
target_link_libraries(lodestar_io INTERFACE lodestar::lodestar)

# A function, so that the settings for fetched packages stay inside it.
function(lodestar_link_parsers)
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    set(BUILD_SHARED_LIBS OFF)

    include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/parsers.cmake)
    foreach(parser IN LISTS lodestar_parsers)
        if(NOT lodestar_${parser})
            set(lodestar_fetched_parsers ON PARENT_SCOPE)
        endif()
    endforeach()

    if(NOT lodestar_pugixml)
        lodestar_fetch(pugixml zeux/pugixml v1.14 pugixml-static)
        set(lodestar_pugixml pugixml::pugixml)
    endif()

    if(NOT lodestar_nlohmann_json)
        lodestar_fetch(nlohmann_json nlohmann/json v3.11.3 nlohmann_json)
        set(lodestar_nlohmann_json nlohmann_json::nlohmann_json)
    endif()

    if(NOT lodestar_yaml-cpp)
        set(YAML_CPP_BUILD_TOOLS OFF)
        set(YAML_CPP_FORMAT_SOURCE OFF)
        lodestar_fetch(yaml-cpp jbeder/yaml-cpp 0.8.0 yaml-cpp)
        set(lodestar_yaml-cpp yaml-cpp)
        if(NOT MSVC) # this release leaves out an include that gcc 15 needs
            target_compile_options(yaml-cpp PRIVATE "SHELL:-include cstdint")
        endif()
    endif()

    if(NOT lodestar_ZLIB)
        set(ZLIB_BUILD_EXAMPLES OFF)
        set(SKIP_INSTALL_ALL ON)
        lodestar_fetch(zlib madler/zlib v1.3.1 zlibstatic)
        set_target_properties(zlib PROPERTIES EXCLUDE_FROM_ALL ON)
        set(lodestar_ZLIB zlibstatic)
    endif()

    if(NOT lodestar_zstd)
        set(ZSTD_BUILD_PROGRAMS OFF)
        set(ZSTD_BUILD_SHARED OFF)
        set(ZSTD_BUILD_TESTS OFF)
        set(ZSTD_LEGACY_SUPPORT OFF)
        lodestar_fetch(zstd facebook/zstd v1.5.6 libzstd_static SOURCE_SUBDIR build/cmake)
        set(lodestar_zstd libzstd_static)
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

    target_link_libraries(lodestar_io INTERFACE lodestar_stb_png)
    # An installed package finds them again for itself.
    foreach(parser IN LISTS lodestar_parsers)
        target_link_libraries(lodestar_io INTERFACE $<BUILD_INTERFACE:${lodestar_${parser}}>)
    endforeach()
endfunction()

lodestar_link_parsers()

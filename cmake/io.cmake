# The lodestar::io target: the compiled readers, and their third-party parsers. Each parser is the target that the
# enclosing project already has, else the installed package, else a pinned release.

file(GLOB_RECURSE lodestar_io_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/io/*.cpp)
add_library(lodestar_io STATIC EXCLUDE_FROM_ALL ${lodestar_io_sources})
add_library(lodestar::io ALIAS lodestar_io)
set_target_properties(lodestar_io PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(lodestar_io PUBLIC lodestar::lodestar)

# The parsers throw and the readers catch, even in a project that is built without exceptions.
set(lodestar_exceptions $<IF:$<BOOL:${MSVC}>,/EHsc,-fexceptions>)
target_compile_options(lodestar_io PRIVATE ${lodestar_exceptions})

# An installed package finds the parsers again for itself.
add_library(lodestar_parsers INTERFACE)
target_link_libraries(lodestar_io PRIVATE $<BUILD_INTERFACE:lodestar_parsers>)

# A function, so that the settings for fetched packages stay inside it.
function(lodestar_link_parsers)
    set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
    set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    set(BUILD_SHARED_LIBS OFF)
    add_compile_options($<$<COMPILE_LANGUAGE:CXX>:${lodestar_exceptions}>)

    include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/find.cmake)
    lodestar_find_io()
    foreach(parser IN LISTS lodestar_needed)
        if(NOT lodestar_${parser})
            set(lodestar_fetched_libraries ON PARENT_SCOPE)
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

    if(NOT lodestar_tinyobjloader) # Its own build would add install rules, so its one file is compiled here.
        message(STATUS "tinyobjloader is not installed: fetching v2.0.0rc13")
        FetchContent_Declare(lodestar_tinyobj SOURCE_SUBDIR sources-only
            URL https://github.com/tinyobjloader/tinyobjloader/archive/refs/tags/v2.0.0rc13.tar.gz)
        FetchContent_MakeAvailable(lodestar_tinyobj)
        add_library(lodestar_fetched_tinyobj STATIC EXCLUDE_FROM_ALL ${lodestar_tinyobj_SOURCE_DIR}/tiny_obj_loader.cc)
        target_include_directories(lodestar_fetched_tinyobj SYSTEM PUBLIC ${lodestar_tinyobj_SOURCE_DIR})
        set(lodestar_tinyobjloader lodestar_fetched_tinyobj)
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

    if(NOT lodestar_spng) # Its own build would look for an installed zlib, so its one file is compiled here.
        message(STATUS "libspng is not installed: fetching v0.7.4")
        FetchContent_Declare(lodestar_spng URL https://github.com/randy408/libspng/archive/refs/tags/v0.7.4.tar.gz
            SOURCE_SUBDIR sources-only)
        FetchContent_MakeAvailable(lodestar_spng)
        add_library(lodestar_fetched_spng STATIC EXCLUDE_FROM_ALL ${lodestar_spng_SOURCE_DIR}/spng/spng.c)
        target_include_directories(lodestar_fetched_spng SYSTEM PUBLIC ${lodestar_spng_SOURCE_DIR}/spng)
        target_compile_definitions(lodestar_fetched_spng PUBLIC SPNG_STATIC)
        target_link_libraries(lodestar_fetched_spng PRIVATE ${lodestar_ZLIB})
        set(lodestar_spng lodestar_fetched_spng)
    endif()

    if(NOT lodestar_JPEG) # libjpeg-turbo can be built only as a project of its own.
        message(STATUS "libjpeg is not installed: fetching libjpeg-turbo 2.1.5.1")
        FetchContent_Declare(lodestar_jpeg SOURCE_SUBDIR sources-only
            URL https://github.com/libjpeg-turbo/libjpeg-turbo/archive/refs/tags/2.1.5.1.tar.gz)
        FetchContent_MakeAvailable(lodestar_jpeg)
        set(prefix ${lodestar_jpeg_BINARY_DIR}/installed)
        set(library ${prefix}/lib/libjpeg.a)
        if(MSVC)
            set(library ${prefix}/lib/jpeg-static.lib)
        endif()
        include(ExternalProject)
        ExternalProject_Add(lodestar_jpeg_build SOURCE_DIR ${lodestar_jpeg_SOURCE_DIR} EXCLUDE_FROM_ALL ON
            BUILD_BYPRODUCTS ${library}
            CMAKE_ARGS -DCMAKE_INSTALL_PREFIX=${prefix} -DCMAKE_INSTALL_LIBDIR=${prefix}/lib -DCMAKE_BUILD_TYPE=$<CONFIG>
                -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}
                -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_POLICY_VERSION_MINIMUM=3.5
                -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DWITH_SIMD=OFF -DWITH_CRT_DLL=ON)
        set(lodestar_JPEG ${library})
        target_include_directories(lodestar_parsers SYSTEM INTERFACE ${prefix}/include)
        add_dependencies(lodestar_io lodestar_jpeg_build)
    endif()

    foreach(parser IN LISTS lodestar_needed)
        target_link_libraries(lodestar_parsers INTERFACE ${lodestar_${parser}})
    endforeach()
endfunction()

enable_language(C) # for the parsers that are fetched
lodestar_link_parsers()

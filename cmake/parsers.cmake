# Finds the parsers that lodestar::io needs, for the build and for the installed package alike.

# Sets lodestar_<package> to the target that the project already has, else the installed package's, else nothing.
macro(lodestar_find package)
    set(lodestar_${package} "")
    foreach(lodestar_attempt known installed)
        if(NOT lodestar_${package} AND lodestar_attempt STREQUAL "installed")
            find_package(${package} QUIET)
        endif()
        foreach(lodestar_target ${ARGN})
            if(NOT lodestar_${package} AND TARGET ${lodestar_target})
                set(lodestar_${package} ${lodestar_target})
            endif()
        endforeach()
    endforeach()
endmacro()

set(lodestar_parsers pugixml nlohmann_json yaml-cpp spng JPEG ZLIB zstd)
lodestar_find(pugixml pugixml::pugixml pugixml)
lodestar_find(nlohmann_json nlohmann_json::nlohmann_json)
lodestar_find(yaml-cpp yaml-cpp::yaml-cpp yaml-cpp)
lodestar_find(JPEG JPEG::JPEG libjpeg-turbo::jpeg libjpeg-turbo::jpeg-static)
lodestar_find(ZLIB ZLIB::ZLIB zlibstatic)
lodestar_find(zstd zstd::libzstd zstd::libzstd_shared zstd::libzstd_static libzstd_static)

# Distributions ship libspng without its CMake package.
lodestar_find(spng spng::spng spng::spng_static spng_static lodestar_installed_spng)
if(NOT lodestar_spng)
    find_path(LODESTAR_SPNG_HEADERS spng.h)
    find_library(LODESTAR_SPNG_LIBRARY spng)
    if(LODESTAR_SPNG_HEADERS AND LODESTAR_SPNG_LIBRARY)
        set(lodestar_spng lodestar_installed_spng)
        add_library(${lodestar_spng} UNKNOWN IMPORTED)
        set_target_properties(${lodestar_spng} PROPERTIES
            IMPORTED_LOCATION ${LODESTAR_SPNG_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${LODESTAR_SPNG_HEADERS})
    endif()
endif()

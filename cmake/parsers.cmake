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

set(lodestar_parsers pugixml nlohmann_json yaml-cpp ZLIB zstd)
lodestar_find(pugixml pugixml::pugixml pugixml)
lodestar_find(nlohmann_json nlohmann_json::nlohmann_json)
lodestar_find(yaml-cpp yaml-cpp::yaml-cpp yaml-cpp)
lodestar_find(ZLIB ZLIB::ZLIB zlibstatic)
lodestar_find(zstd zstd::libzstd zstd::libzstd_shared zstd::libzstd_static libzstd_static)

# Fetches a pinned release of a package that is not installed.

include(FetchContent)

# Builds a tagged release from GitHub, and keeps our warnings out of the headers of `target`. Further arguments go to
# FetchContent_Declare.
function(lodestar_fetch name repository tag target)
    message(STATUS "${name} is not installed: fetching ${tag}")
    FetchContent_Declare(${name} URL https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz ${ARGN})
    FetchContent_MakeAvailable(${name})
    get_target_property(folders ${target} INTERFACE_INCLUDE_DIRECTORIES)
    if(folders)
        set_target_properties(${target} PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${folders}")
    endif()
endfunction()

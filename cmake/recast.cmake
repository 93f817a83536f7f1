# The lodestar::recast target. Recast and Detour are the targets that the enclosing project already has, else the
# installed package, else a pinned release.

file(GLOB lodestar_recast_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/recast/*.cpp)
add_library(lodestar_recast STATIC EXCLUDE_FROM_ALL ${lodestar_recast_sources})
add_library(lodestar::recast ALIAS lodestar_recast)
set_target_properties(lodestar_recast PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(lodestar_recast PUBLIC lodestar::lodestar)

# An installed package finds them again for itself.
add_library(lodestar_recast_libraries INTERFACE)
target_link_libraries(lodestar_recast PRIVATE $<BUILD_INTERFACE:lodestar_recast_libraries>)

function(lodestar_link_recast)
    include(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/find.cmake)
    lodestar_find_recast()
    foreach(library IN LISTS lodestar_needed)
        if(NOT lodestar_${library}) # Its own build would add a demo and install rules, so the sources are compiled here.
            message(STATUS "${library} is not installed: fetching Recast Navigation v1.6.0")
            FetchContent_Declare(lodestar_recastnavigation SOURCE_SUBDIR sources-only
                URL https://github.com/recastnavigation/recastnavigation/archive/refs/tags/v1.6.0.tar.gz)
            FetchContent_MakeAvailable(lodestar_recastnavigation)
            FetchContent_GetProperties(lodestar_recastnavigation SOURCE_DIR root)
            file(GLOB sources ${root}/${library}/Source/*.cpp)
            set(lodestar_${library} lodestar_fetched_${library})
            add_library(${lodestar_${library}} STATIC EXCLUDE_FROM_ALL ${sources})
            set_target_properties(${lodestar_${library}} PROPERTIES POSITION_INDEPENDENT_CODE ON)
            target_include_directories(${lodestar_${library}} SYSTEM PUBLIC ${root}/${library}/Include)
            set(lodestar_fetched_libraries ON PARENT_SCOPE)
        endif()
        target_link_libraries(lodestar_recast_libraries INTERFACE ${lodestar_${library}})
    endforeach()
endfunction()

lodestar_link_recast()

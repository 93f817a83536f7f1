# Every source here goes into one program, which is built only on request: ./dev bench.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
if(NOT sources)
    return()
endif()
add_executable(lodestar_bench EXCLUDE_FROM_ALL ${sources})
# For lint, in batches that parse Boost once; so helper names must be unique. To time, each file is optimised alone.
set_target_properties(lodestar_bench PROPERTIES UNITY_BUILD ${LODESTAR_LINT} UNITY_BUILD_BATCH_SIZE 9)
target_link_libraries(lodestar_bench PRIVATE lodestar_program benchmark::benchmark lodestar_boost_graph)
target_compile_definitions(lodestar_bench PRIVATE LODESTAR_HAS_TCOD=$<TARGET_EXISTS:PkgConfig::lodestar_tcod>)
target_link_libraries(lodestar_bench PRIVATE $<TARGET_NAME_IF_EXISTS:PkgConfig::lodestar_tcod>)
lodestar_find_in(recastnavigation DetourCrowd RecastNavigation::DetourCrowd DetourCrowd)
lodestar_find_files(DetourCrowd DetourCrowd.h PATH_SUFFIXES recastnavigation)
target_compile_definitions(lodestar_bench PRIVATE LODESTAR_HAS_DETOUR_CROWD=$<BOOL:${lodestar_DetourCrowd}>)
target_link_libraries(lodestar_bench PRIVATE ${lodestar_DetourCrowd} Threads::Threads)
if(TARGET lodestar_cli)
    target_compile_definitions(lodestar_bench PRIVATE LODESTAR_COMMAND="$<TARGET_FILE:lodestar_cli>")
endif()
target_include_directories(lodestar_bench SYSTEM PRIVATE ${lodestar_stb_headers})
target_compile_definitions(lodestar_bench PRIVATE LODESTAR_DEFAULT_DATA="${lodestar_default_data}")
set_source_files_properties(compile_time.cpp debug_build.cpp PROPERTIES COMPILE_DEFINITIONS
    "LODESTAR_SOURCE=\"${PROJECT_SOURCE_DIR}\";LODESTAR_COMPILE=\"'${CMAKE_CXX_COMPILER}' -std=c++20 '-I${PROJECT_SOURCE_DIR}/include'\"")
configure_file(.clang-tidy .clang-tidy COPYONLY) # for the batches

# The games. The strategy game needs SDL2, and the chase the Tiled reader too; each is left out without them.

add_executable(lodestar_towers towers.cpp)
target_link_libraries(lodestar_towers PRIVATE lodestar_program)

find_package(SDL2 CONFIG QUIET)
if(SDL2_FOUND)
    add_executable(lodestar_strategy strategy.cpp)
    target_link_libraries(lodestar_strategy PRIVATE lodestar_program SDL2::SDL2)
else()
    message(STATUS "lodestar_strategy is not built: it needs SDL2")
endif()

if(SDL2_FOUND AND LODESTAR_IO)
    add_executable(lodestar_chase chase.cpp)
    target_link_libraries(lodestar_chase PRIVATE lodestar_program SDL2::SDL2)
    target_compile_definitions(lodestar_chase PRIVATE LODESTAR_DUNGEON="${CMAKE_CURRENT_SOURCE_DIR}/dungeon.tmx")
else()
    message(STATUS "lodestar_chase is not built: it needs SDL2 and LODESTAR_IO")
endif()

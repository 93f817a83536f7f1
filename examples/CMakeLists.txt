add_executable(lodestar_demo demo.cpp)
target_link_libraries(lodestar_demo PRIVATE lodestar_program)

# The demo preset builds the demo alone.
if(LODESTAR_BUILD_TESTS)
    add_executable(lodestar_shapes shapes.cpp)
    target_link_libraries(lodestar_shapes PRIVATE lodestar_program)
endif()

if(LODESTAR_BUILD_CLI)
    file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
    add_executable(lodestar_cli ${sources})
    target_link_libraries(lodestar_cli PRIVATE lodestar_program CLI11::CLI11)
    target_compile_definitions(lodestar_cli PRIVATE LODESTAR_CLI_VERSION="${PROJECT_VERSION}")
    set_target_properties(lodestar_cli PROPERTIES OUTPUT_NAME lodestar)
    # Only main.cpp includes CLI11, which is slow to optimise and gains nothing from it.
    if(NOT MSVC)
        set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_OPTIONS "-O0;-fno-sanitize=all")
    endif()
endif()

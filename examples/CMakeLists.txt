add_executable(lodestar_demo demo.cpp)
target_link_libraries(lodestar_demo PRIVATE lodestar_program)

# The demo preset builds the demo alone.
if(LODESTAR_BUILD_TESTS)
    file(GLOB lessons CONFIGURE_DEPENDS lessons/*.cpp)
    foreach(source IN LISTS lessons)
        cmake_path(GET source STEM name)
        add_executable(lodestar_${name} ${source})
        target_link_libraries(lodestar_${name} PRIVATE lodestar_program)
        # They run for a moment, and compile several times faster unoptimised.
        target_compile_options(lodestar_${name} PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0>)
    endforeach()
    add_subdirectory(games)
endif()

if(LODESTAR_BUILD_CLI)
    file(GLOB sources CONFIGURE_DEPENDS cli/*.cpp)
    add_executable(lodestar_cli ${sources})
    target_link_libraries(lodestar_cli PRIVATE lodestar_program CLI11::CLI11)
    target_compile_definitions(lodestar_cli PRIVATE LODESTAR_CLI_VERSION="${PROJECT_VERSION}")
    set_target_properties(lodestar_cli PROPERTIES OUTPUT_NAME lodestar UNITY_BUILD ON)
    # Only main.cpp includes CLI11, which is slow to optimise and gains nothing from it.
    if(NOT MSVC)
        set_source_files_properties(cli/main.cpp PROPERTIES COMPILE_OPTIONS "-O0;-fno-sanitize=all")
    endif()
endif()

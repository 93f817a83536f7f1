# One program per file (stress_grids, ...), which only `./dev stress` builds and runs.

file(GLOB jobs CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS jobs)
    cmake_path(GET source STEM job)
    add_executable(stress_${job} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(stress_${job} PRIVATE lodestar_test_support)
    target_compile_options(stress_${job} PRIVATE -UNDEBUG)
    set_target_properties(stress_${job} PROPERTIES LODESTAR_HOT ON)
endforeach()

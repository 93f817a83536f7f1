# One program per file (stress_grids, ...), which only `./dev stress` builds and runs.

file(GLOB jobs CONFIGURE_DEPENDS *.cpp)
if(LODESTAR_LINT)
    # As one batch, whose searches clang-tidy has to read only once. So helper names must be unique.
    add_library(stress_jobs OBJECT EXCLUDE_FROM_ALL ${jobs})
    target_link_libraries(stress_jobs PRIVATE lodestar_test_support)
    set_target_properties(stress_jobs PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 32)
    return()
endif()
foreach(source IN LISTS jobs)
    cmake_path(GET source STEM job)
    add_executable(stress_${job} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(stress_${job} PRIVATE lodestar_test_support)
    target_compile_options(stress_${job} PRIVATE -UNDEBUG)
    set_target_properties(stress_${job} PROPERTIES LODESTAR_HOT ON)
endforeach()

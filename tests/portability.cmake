# The library under an engine's flags, with this build's compiler. `./dev matrix` runs the same on other platforms.

foreach(name golden engine)
    add_executable(portability_${name} portability/${name}.cpp)
    target_link_libraries(portability_${name} PRIVATE lodestar::lodestar Threads::Threads)
    if(NOT MSVC)
        target_compile_options(portability_${name} PRIVATE -fno-exceptions -fno-rtti ${lodestar_warnings} -Werror)
    endif()
    add_test(NAME portability.${name} COMMAND portability_${name})
endforeach()

if(NOT MSVC)
    add_test(NAME portability.cxx17 COMMAND ${CMAKE_CXX_COMPILER} -std=c++17
        -I${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/examples/lessons/first_path.cpp -E -o cxx17.ii)
    set_tests_properties(portability.cxx17 PROPERTIES PASS_REGULAR_EXPRESSION "needs C\\+\\+20" FAIL_REGULAR_EXPRESSION "core/")
endif()

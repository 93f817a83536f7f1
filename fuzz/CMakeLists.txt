# One libFuzzer program for each source here, built only on request: ./dev fuzz NAME.

if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "LODESTAR_BUILD_FUZZ needs clang, for libFuzzer")
endif()

# The compiled components must report their coverage too.
foreach(component lodestar_io lodestar_recast)
    target_compile_options(${component} PRIVATE $<$<NOT:$<BOOL:${LODESTAR_LINT}>>:-fsanitize=fuzzer-no-link>)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(fuzz_${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(fuzz_${name} PRIVATE lodestar_program)
    target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()

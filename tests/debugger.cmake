# The views in debugger/, checked in gdb. The test is skipped where there is no gdb with Python.

add_executable(debugger_samples debugger/samples.cpp)
target_link_libraries(debugger_samples PRIVATE lodestar::lodestar)
target_compile_options(debugger_samples PRIVATE "$<$<NOT:$<BOOL:${MSVC}>>:-O0;-g>")

find_program(LODESTAR_GDB gdb)
if(LODESTAR_GDB AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_test(NAME debugger.views COMMAND ${LODESTAR_GDB} -batch -nx -iex "set debuginfod enabled off"
        -x ${CMAKE_CURRENT_LIST_DIR}/debugger/check_views.py $<TARGET_FILE:debugger_samples>)
else()
    add_test(NAME debugger.views COMMAND ${CMAKE_COMMAND} -E echo "skipped: it needs gdb on Linux")
endif()
set_tests_properties(debugger.views PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: |Python.* not supported")

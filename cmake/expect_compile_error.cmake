# Test script: passes if COMMAND (a list) refuses SOURCE with a message that matches its `// expect: <regex>` line.

file(READ "${SOURCE}" text)
if(NOT text MATCHES "^// expect: ([^\r\n]+)")
    message(FATAL_ERROR "${SOURCE} must begin with '// expect: <regex>'")
endif()
set(expected "${CMAKE_MATCH_1}")

set(ENV{LC_ALL} C) # English messages and plain quotes
execute_process(COMMAND ${COMMAND} "${SOURCE}" RESULT_VARIABLE code OUTPUT_VARIABLE printed ERROR_VARIABLE printed)
message("${printed}")

# The name of the file must not be what matches.
string(REPLACE "${SOURCE}" "" printed "${printed}")
if(code EQUAL 0)
    message(FATAL_ERROR "${SOURCE} compiled, and must not")
elseif(NOT printed MATCHES "${expected}")
    message(FATAL_ERROR "The compiler's message does not match: ${expected}")
endif()

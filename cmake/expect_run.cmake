# Test script: runs COMMAND (a list) in SCRATCH, a fresh copy of FIXTURES. Passes if it exits with EXIT_CODE and its
# output matches the regex OUTPUT, where one is given.

file(REMOVE_RECURSE "${SCRATCH}")
file(COPY "${FIXTURES}/" DESTINATION "${SCRATCH}")
execute_process(COMMAND ${COMMAND} WORKING_DIRECTORY "${SCRATCH}"
    RESULT_VARIABLE code OUTPUT_VARIABLE printed ERROR_VARIABLE printed)
message("${printed}")

if(NOT code STREQUAL EXIT_CODE)
    message(FATAL_ERROR "Exited with '${code}', expected ${EXIT_CODE}")
elseif(printed MATCHES "Sanitizer|runtime error:") # A sanitizer exits with 1, which some tests expect.
    message(FATAL_ERROR "A sanitizer reported an error")
elseif(NOT OUTPUT STREQUAL "" AND NOT printed MATCHES "${OUTPUT}")
    message(FATAL_ERROR "The output does not match: ${OUTPUT}")
endif()

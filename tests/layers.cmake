# Test script: plants each kind of violation in a copy of the headers in SCRATCH, and expects the check to name it.

get_filename_component(root ${CMAKE_CURRENT_LIST_DIR} DIRECTORY)

function(expect_fault header line fault)
    file(REMOVE_RECURSE ${SCRATCH})
    file(COPY ${root}/include/lodestar/ DESTINATION ${SCRATCH})
    file(APPEND ${SCRATCH}/${header} "${line}\n")
    execute_process(COMMAND ${CMAKE_COMMAND} -DHEADERS=${SCRATCH} -P ${root}/cmake/layers.cmake
        RESULT_VARIABLE code ERROR_VARIABLE printed)
    if(code EQUAL 0 OR NOT printed MATCHES "${header} ${fault}")
        message(FATAL_ERROR "'${line}' in ${header} was not reported: ${printed}")
    endif()
endfunction()

expect_fault(core/path.hpp "#include <lodestar/grid/square/grid.hpp>" "includes lodestar/grid/square/grid.hpp")
expect_fault(draw/svg.hpp "#include <lodestar/lodestar.hpp>" "includes lodestar/lodestar.hpp")
expect_fault(draw/svg.hpp "#include \"../io/file.hpp\"" "has #include")
expect_fault(extra/new.hpp "#pragma once" "is in no folder")
expect_fault(lodestar.hpp "#include <lodestar/draw/svg.hpp>" "brings lodestar/draw/svg.hpp")
expect_fault(core/path.hpp "#include <iostream>" "brings iostream")
expect_fault(core/path.hpp "#  include <zlib.h>  // why" "brings zlib.h")
expect_fault(search/astar.hpp "#include <lodestar/tile/tiles.hpp>" "includes lodestar/tile/tiles.hpp")

# Each way of getting Lodestar builds and runs a small game outside the checkout.

set(ways subdirectory headers cpack single)
find_package(Git QUIET)
find_package(PkgConfig QUIET)
if(Git_FOUND)
    list(APPEND ways fetch)
endif()
if(PkgConfig_FOUND)
    list(APPEND ways pkgconfig)
endif()
# An installed component needs installed libraries.
if(NOT lodestar_fetched_libraries)
    list(APPEND ways install)
endif()

foreach(way IN LISTS ways ITEMS conan vcpkg)
    add_test(NAME packaging.${way} COMMAND ${CMAKE_COMMAND} -DWAY=${way} -DSOURCE=${PROJECT_SOURCE_DIR}
        -DBUILD=${PROJECT_BINARY_DIR} -DCONFIG=$<CONFIG> "-DGENERATOR=${CMAKE_GENERATOR}" -DCOMPILER=${CMAKE_CXX_COMPILER}
        -P ${CMAKE_CURRENT_LIST_DIR}/packaging/consume.cmake)
    set_tests_properties(packaging.${way} PROPERTIES LABELS packaging SKIP_REGULAR_EXPRESSION "skipped: [a-z]+ is not set up")
endforeach()

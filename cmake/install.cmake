# Installation, the CMake and pkg-config packages, the single header and CPack. Everything survives moving the prefix.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/lodestar)

target_include_directories(lodestar INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
install(DIRECTORY include/lodestar TYPE INCLUDE)
install(FILES LICENSE CHANGELOG.md TYPE DOC)

set(views_dir ${CMAKE_INSTALL_DATADIR}/lodestar)
install(FILES debugger/lodestar.natvis debugger/lodestar_gdb.py DESTINATION ${views_dir})
set(natvis "$<INSTALL_PREFIX>")
cmake_path(APPEND natvis ${views_dir} lodestar.natvis) # An absolute folder replaces the prefix.
target_sources(lodestar INTERFACE $<INSTALL_INTERFACE:$<$<PLATFORM_ID:Windows>:${natvis}>>)

install(TARGETS lodestar EXPORT lodestar-targets)
install(EXPORT lodestar-targets NAMESPACE lodestar:: DESTINATION ${package_dir})

foreach(component io recast)
    if(TARGET lodestar_${component})
        set_target_properties(lodestar_${component} PROPERTIES EXPORT_NAME ${component} EXCLUDE_FROM_ALL OFF)
        install(TARGETS lodestar_${component} EXPORT lodestar-${component}-targets)
        install(EXPORT lodestar-${component}-targets NAMESPACE lodestar:: DESTINATION ${package_dir})
    endif()
endforeach()

if(LODESTAR_BUILD_CLI)
    install(TARGETS lodestar_cli)
endif()

# Before 1.0, a new minor version may break programs.
write_basic_package_version_file(lodestar-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/lodestar-config.cmake cmake/find.cmake ${PROJECT_BINARY_DIR}/lodestar-config-version.cmake
    DESTINATION ${package_dir})

file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(CONFIGURE OUTPUT lodestar.pc @ONLY CONTENT [[
Name: lodestar
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -I${pcfiledir}/@pc_to_include@
]])
install(FILES ${PROJECT_BINARY_DIR}/lodestar.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

add_custom_target(single_header VERBATIM COMMAND ${CMAKE_COMMAND} -DOUTPUT=${PROJECT_BINARY_DIR}/single/lodestar.hpp
    -P ${PROJECT_SOURCE_DIR}/cmake/single_header.cmake)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME lodestar-${PROJECT_VERSION})
set(CPACK_SOURCE_IGNORE_FILES /build/ /\\.git/ /node_modules/)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)

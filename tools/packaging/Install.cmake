# The headers, the libraries, their package files and the docs. The installed tree can be moved.

include(CMakePackageConfigHelpers)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/mntb TYPE INCLUDE)
install(TARGETS ${libraries} EXPORT mntbTargets)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC PATTERN __pycache__ EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/CHANGELOG.md TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/mntb)
install(EXPORT mntbTargets NAMESPACE mntb:: DESTINATION ${package_dir})
write_basic_package_version_file(mntbConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES mntbConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/mntbConfigVersion.cmake
        DESTINATION ${package_dir})

file(RELATIVE_PATH pc_to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}/")
string(REGEX REPLACE "/$" "" pc_to_prefix "${pc_to_prefix}")
file(RELATIVE_PATH pc_libdir "${CMAKE_INSTALL_PREFIX}/" ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_PREFIX}/" ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN OpenMP_C_LIB_NAMES " -l" pc_openmp)
list(JOIN dependencies " -l" pc_dependencies)
foreach(name ${pc_names})
  configure_file(${name}.pc.in ${name}.pc @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

# libmntb-fathom, shared (mntb::fathom) and static (mntb::fathom_static): Fathom's calls on libmntb.

mntb_add_libraries(mntb_fathom mntb-fathom fathom $<TARGET_OBJECTS:mntb_fathom>)
foreach(library mntb_fathom_shared mntb_fathom_static)
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/mntb/fathom>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/mntb/fathom>)
endforeach()

# find_package(mntb) defines mntb::mntb, mntb::fathom and mntb::generate, which are shared, and the
# same names with _static.

# Only the static libraries need these, so a missing one is left for the linker to name.
foreach(mntb_dependency zstd xxhash utf8proc inih uchardet)
  if(NOT TARGET mntb_deps::${mntb_dependency})
    find_library(MNTB_${mntb_dependency}_LIBRARY ${mntb_dependency})
    mark_as_advanced(MNTB_${mntb_dependency}_LIBRARY)
    add_library(mntb_deps::${mntb_dependency} INTERFACE IMPORTED)
    if(MNTB_${mntb_dependency}_LIBRARY)
      target_link_libraries(mntb_deps::${mntb_dependency}
                            INTERFACE "${MNTB_${mntb_dependency}_LIBRARY}")
    else()
      target_link_libraries(mntb_deps::${mntb_dependency} INTERFACE ${mntb_dependency})
    endif()
  endif()
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/mntbTargets.cmake")

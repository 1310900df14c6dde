# The manual page is made from the programs' --help, so it needs programs that this machine runs.
if(CMAKE_CROSSCOMPILING)
  return()
endif()

set(programs)
get_directory_property(folders DIRECTORY ${PROJECT_SOURCE_DIR} SUBDIRECTORIES)
foreach(folder ${folders})
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "EXECUTABLE")
      list(APPEND programs ${target})
    endif()
  endforeach()
endforeach()

set(page ${CMAKE_CURRENT_BINARY_DIR}/mntb.1)
add_custom_command(
  OUTPUT ${page}
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh $<TARGET_FILE_DIR:mntb_program> ${page}
  DEPENDS ${programs} manual.sh help_to_roff.awk mntb.1.in
  VERBATIM)
add_custom_target(mntb_manual ALL DEPENDS ${page})
install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

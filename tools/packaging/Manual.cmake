# The manual pages are made from the programs' --help, so they need programs that this machine runs.
find_program(MNTB_HELP2MAN help2man)
if(CMAKE_CROSSCOMPILING OR NOT MNTB_HELP2MAN)
  message(STATUS "The manual pages are left out (on Debian: apt-get install help2man)")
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

set(pages ${CMAKE_CURRENT_BINARY_DIR}/man1)
add_custom_command(
  OUTPUT manual.stamp
  COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/manual.sh $<TARGET_FILE_DIR:mntb_program> ${pages}
  COMMAND ${CMAKE_COMMAND} -E touch manual.stamp
  DEPENDS ${programs} manual.sh mntb.h2m
  VERBATIM)
add_custom_target(mntb_manual ALL DEPENDS manual.stamp)
install(DIRECTORY ${pages} DESTINATION ${CMAKE_INSTALL_MANDIR})

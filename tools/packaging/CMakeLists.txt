option(MNTB_INSTALL "Install the library and its package files" ${top_level})

include(Library.cmake)
if(MNTB_INSTALL)
  include(Install.cmake)
endif()
if(MNTB_BUILD_TOOLS)
  include(Manual.cmake)
  install(FILES completion.bash RENAME mntb
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
if(top_level)
  include(Debian.cmake)
endif()

find_path(MNTB_microhttpd_INCLUDE_DIR microhttpd.h)
find_library(MNTB_microhttpd_LIBRARY microhttpd)
option(MNTB_BUILD_SERVER "Build mntb-serve, if libmicrohttpd is installed" ON)
if(NOT MNTB_BUILD_SERVER OR NOT MNTB_microhttpd_INCLUDE_DIR OR NOT MNTB_microhttpd_LIBRARY)
  message(STATUS "Not building 'mntb serve': it needs MNTB_BUILD_SERVER and libmicrohttpd-dev")
  return()
endif()
mntb_require_library(microhttpd microhttpd.h microhttpd libmicrohttpd-dev)

file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
file(GLOB longest CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tables/longest-up-to-64.tsv)
add_custom_command(OUTPUT embedded.c
  COMMAND ${CMAKE_COMMAND} "-DPAGE=${page}" "-DLONGEST=${longest}" -DOUTPUT=embedded.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${page} ${longest}
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(mntb-serve ${sources} embedded.c)
target_include_directories(mntb-serve PRIVATE .)
target_link_libraries(mntb-serve PRIVATE mntb_cli mntb_probe mntb_retrograde_krk mntb_deps::microhttpd m)
install(TARGETS mntb-serve)

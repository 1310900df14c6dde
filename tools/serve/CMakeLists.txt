if(NOT TARGET mntb_deps::microhttpd)
  return()
endif()
mntb_require_library(cbor cbor.h cbor libcbor-dev)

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
target_link_libraries(mntb-serve PRIVATE mntb_cli mntb_generate mntb_review mntb_positions mntb_variants
                      mntb_deps::microhttpd mntb_deps::cbor)
install(TARGETS mntb-serve)

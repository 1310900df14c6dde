# The verifier must share nothing with the solvers, so it is not an ordinary module: only the public
# headers are on its include path, and whoever links it supplies the library.
file(GLOB sources CONFIGURE_DEPENDS *.c *.h)
add_library(mntb_verify STATIC ${sources})
target_include_directories(mntb_verify PUBLIC ${PROJECT_SOURCE_DIR}/include
                                       INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(mntb_verify PRIVATE OpenMP::OpenMP_C)

add_custom_command(TARGET mntb_verify POST_BUILD VERBATIM
  COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DARCHIVE=$<TARGET_FILE:mntb_verify>
          -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DHEADERS=${PROJECT_SOURCE_DIR}/include/mntb
          -P ${CMAKE_CURRENT_SOURCE_DIR}/CheckIndependence.cmake)

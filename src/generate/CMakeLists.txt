mntb_add_module(generate USES mntb_solve mntb_probe mntb_system mntb_deps::xxhash)

# A checkpoint holds the solver's raw state, so it names the sources that give it its meaning.
file(GLOB state_sources CONFIGURE_DEPENDS ../base/*.h ../chess/*.h ../solve/*.h
                                          ../solve/*/*.[ch] ../table/codec/*/*.[ch] checkpoint.c)
add_custom_command(
  OUTPUT solver_digest.h
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${state_sources}" -DOUTPUT=solver_digest.h
          -P ${CMAKE_CURRENT_SOURCE_DIR}/Digest.cmake
  DEPENDS ${state_sources} Digest.cmake
  VERBATIM)
target_sources(mntb_generate PRIVATE solver_digest.h)
target_include_directories(mntb_generate PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The kept certificate is compiled in, so that an installed program needs no file for it.
set(certificate ${PROJECT_SOURCE_DIR}/tables/KRvK-mxn.proof)
add_custom_command(OUTPUT kept_certificate.c
  COMMAND ${CMAKE_COMMAND} -DINPUT=${certificate} -DOUTPUT=kept_certificate.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS ${certificate} embed.cmake VERBATIM)
mntb_add_module(answers USES mntb_generate mntb_proof_check)
target_sources(mntb_answers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/kept_certificate.c)

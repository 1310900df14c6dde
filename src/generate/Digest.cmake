# cmake -DSOURCES=file;... -DOUTPUT=header -P Digest.cmake: names these sources by a hash of them.
foreach(source ${SOURCES})
  file(SHA256 ${source} hash)
  string(SHA256 digest "${digest}${hash}")
endforeach()
file(WRITE ${OUTPUT} "#define SOLVER_DIGEST \"${digest}\"\n")

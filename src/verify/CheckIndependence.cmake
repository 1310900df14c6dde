# Fails the build if the verifier includes a file by a path that leaves its folder, or calls a
# function of this project that the public header does not declare.
file(GLOB sources ${FOLDER}/*.c ${FOLDER}/*.h)
foreach(source ${sources})
  file(STRINGS ${source} escapes REGEX "#[ \t]*include[ \t]*([<\"]/|.*\\.\\./)")
  if(escapes)
    message(FATAL_ERROR "${source} may use only the public header, but has ${escapes}")
  endif()
endforeach()

execute_process(COMMAND ${NM} -u ${ARCHIVE} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " (mntb|solve|supply|plain)_[a-z0-9_]+" calls "${symbols}")
file(READ ${HEADER} declarations)
foreach(call ${calls})
  string(STRIP ${call} call)
  if(NOT declarations MATCHES "[ *\n]${call}\\(")
    message(FATAL_ERROR "the verifier may use only the public header, but calls ${call}")
  endif()
endforeach()

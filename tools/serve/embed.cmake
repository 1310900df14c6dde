# Writes to OUTPUT the C source behind embedded.h: the files in the list PAGE, and the values in
# LONGEST, which is output of `mntb longest --format tsv`.
cmake_minimum_required(VERSION 3.20)

set(type.html "text/html; charset=utf-8")
set(type.css "text/css; charset=utf-8")
set(type.js "text/javascript; charset=utf-8")
set(type.svg "image/svg+xml")

set(source "#include \"embedded.h\"\n")
foreach(path IN LISTS PAGE)
  cmake_path(GET path FILENAME name)
  cmake_path(GET path EXTENSION extension)
  string(MAKE_C_IDENTIFIER ${name} array)
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  string(APPEND source "static const unsigned char ${array}[] = {${bytes}};\n")
  string(APPEND files "{\"/${name}\", \"${type${extension}}\", ${array}, sizeof ${array}},\n")
endforeach()

if(LONGEST)
  file(STRINGS ${LONGEST} header REGEX "^[a-z]" LIMIT_COUNT 1)
  file(STRINGS ${LONGEST} rows REGEX "^[0-9]")
  string(REPLACE "\t" ";" header "${header}")
  foreach(name files ranks moves)
    list(FIND header ${name} column)
    if(column EQUAL -1)
      message(FATAL_ERROR "${LONGEST} has no column '${name}'")
    endif()
    list(APPEND columns ${column})
  endforeach()
  foreach(row IN LISTS rows)
    string(REPLACE "\t" ";" row "${row}")
    list(GET row ${columns} values)
    if(values MATCHES "^([0-9]+);([0-9]+);([0-9]+)$") # no moves: White never wins
      string(APPEND boards "{{${CMAKE_MATCH_1}, ${CMAKE_MATCH_2}}, ${CMAKE_MATCH_3}},\n")
    endif()
  endforeach()
endif()

file(WRITE ${OUTPUT} "${source}
const embedded_file embedded_files[] = {\n${files}{0}};
const embedded_longest embedded_longest_mates[] = {\n${boards}{{0, 0}, 0}};\n")

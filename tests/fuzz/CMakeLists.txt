# With fuzzer-no-link among the sanitizers (see run.sh) these are libFuzzer programs. Otherwise
# replay.c drives them, as tests.
function(add_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 fuzzer "" "" "USES;INPUTS")
  add_executable(fuzz_${name} fuzz_${name}.c)
  target_link_libraries(fuzz_${name} PRIVATE ${fuzzer_USES})
  if(MNTB_SANITIZE MATCHES fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_sources(fuzz_${name} PRIVATE replay.c)
  endif()
  file(GLOB kept CONFIGURE_DEPENDS inputs/${name}/*)
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${kept} ${fuzzer_INPUTS})
endfunction()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(fuzz_unguarded OBJECT unguarded.c)
target_link_libraries(fuzz_unguarded PRIVATE mntb_deps::zstd)
target_link_options(fuzz_unguarded INTERFACE
  LINKER:--wrap=XXH3_64bits,--wrap=ZSTD_compress,--wrap=ZSTD_compressStream2)

add_executable(make_table_seed make_table_seed.c)
target_link_libraries(make_table_seed PRIVATE fuzz_unguarded mntb_solve)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/table)
foreach(name KRvK-1x5-none KRvK-3x3-none KRvK-4x4-none KRvK-3x6-none KRvK-5x5-none KQvK-3x4-none
             KPvKP-2x5-none KSvKN-3x3-none KNNvK-3x3-none KPvK-3x5-2 KQvKR-3x4-3 KPvK-3x4-makruk)
  string(REGEX REPLACE "[-x]" ";" ending ${name})
  set(seed ${CMAKE_CURRENT_BINARY_DIR}/table/seed-${name})
  add_custom_command(OUTPUT ${seed} COMMAND make_table_seed ${ending} ${seed} DEPENDS make_table_seed)
  list(APPEND table_seeds ${seed})
endforeach()
add_custom_target(fuzz_table_seeds DEPENDS ${table_seeds})

add_fuzzer(position USES mntb_notation mntb_deps::jansson)
add_fuzzer(file USES mntb_records)
add_fuzzer(table USES fuzz_unguarded mntb_probe INPUTS ${table_seeds})
add_dependencies(fuzz_table fuzz_table_seeds)

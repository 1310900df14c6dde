mntb_add_unit_tests(probe
  SOURCES fixture.c test_values.c test_moves.c test_files.c test_cache.c test_text.c
          test_failures.c
  USES mntb_probe mntb_retrograde_krk mntb_plain)
foreach(function malloc calloc realloc strdup mmap64 process_vm_readv)
  target_link_options(test_probe PRIVATE LINKER:--wrap=${function})
endforeach()

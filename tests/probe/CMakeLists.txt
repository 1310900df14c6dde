mntb_add_unit_tests(probe
  SOURCES fixture.c test_values.c test_moves.c test_files.c test_cache.c test_text.c
          test_failures.c test_endings.c test_rights.c test_tables.c test_clock.c test_readings.c
          test_fathom.c
  USES mntb_fathom mntb_notation mntb_solve mntb_plain)
foreach(function malloc calloc realloc strdup XXH_versionNumber)
  target_link_options(test_probe PRIVATE LINKER:--wrap=${function})
endforeach()

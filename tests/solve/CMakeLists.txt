mntb_add_unit_tests(krk_tables SOURCES test_tables.c test_tiles.c USES mntb_solve mntb_probe mntb_plain SLOW_TOO)
mntb_add_unit_tests(krk_sets SOURCES test_sets.c test_slabs.c USES mntb_solve_krk)

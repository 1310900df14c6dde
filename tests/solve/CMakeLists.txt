mntb_add_unit_tests(solve SOURCES test_tables.c USES mntb_supply mntb_plain)
mntb_add_unit_tests(sets SOURCES test_sets.c USES mntb_solve)

mntb_add_unit_tests(base SOURCES test_base.c USES mntb_chess)

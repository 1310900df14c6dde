mntb_add_unit_tests(plain SOURCES test_plain.c USES mntb_plain)

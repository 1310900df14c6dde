mntb_add_unit_tests(verify_rules SOURCES test_rules.c USES mntb_verify mntb_plain)

mntb_add_unit_tests(verify_rules SOURCES test_rules.c USES mntb_verify mntb_plain)
mntb_add_command_tests(verify_command test_verify.py)

mntb_add_unit_tests(claims SOURCES test_claims.c USES mntb_claims mntb_plain)
mntb_add_command_tests(check_command test_check.py Verdicts Ranges Grids Values KeptValues)
mntb_add_command_tests(check_slow test_check.py SLOW Slow)

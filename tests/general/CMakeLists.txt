mntb_add_unit_tests(general SOURCES tables.c test_codec.c test_endings.c test_solver.c test_values.c
                    USES mntb_solve mntb_probe mntb_plain)
mntb_add_command_tests(general_format test_format.py)
mntb_add_command_tests(general_published test_published.py)
mntb_add_command_tests(general_five_men test_published.py SLOW --slow)

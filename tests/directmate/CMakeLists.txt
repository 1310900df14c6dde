mntb_add_unit_tests(directmate SOURCES test_search.c USES mntb_directmate mntb_notation mntb_generate
                    SLOW_TOO)
mntb_add_command_tests(problem_commands test_commands.py)

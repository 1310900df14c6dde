mntb_add_unit_tests(prove SOURCES test_bounds.c test_cut_off.c test_paper.c test_all_boards.c
                                  test_lemmas.c test_walk.c
                    USES mntb_prove_paper mntb_proof_check)
mntb_add_command_tests(prove_all_boards test_all_boards.py)
mntb_add_command_tests(prove_certificates test_certificates.py)
mntb_add_command_tests(prove_commands test_commands.py)
mntb_add_command_tests(prove_paper test_paper.py)

mntb_add_command_tests(prove_slow slow.py SLOW)

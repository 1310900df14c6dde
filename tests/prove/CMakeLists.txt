mntb_add_unit_tests(prove SOURCES test_bounds.c test_cut_off.c test_paper.c test_all_boards.c
                                  test_lemmas.c test_answers.c
                    USES mntb_answers mntb_prove_paper mntb_proof_check SLOW_TOO)
mntb_add_command_tests(prove_all_boards test_all_boards.py)
mntb_add_command_tests(prove_answers test_answers.py)
mntb_add_command_tests(prove_certificates test_certificates.py)
mntb_add_command_tests(prove_commands test_commands.py)
mntb_add_command_tests(prove_paper test_paper.py)

mntb_add_command_tests(prove_commands_slow slow.py SLOW)
add_test(NAME prove_coq CONFIGURATIONS slow COMMAND ${PROJECT_SOURCE_DIR}/src/theory/coq/check.sh)
set_tests_properties(prove_coq PROPERTIES TIMEOUT 3600)

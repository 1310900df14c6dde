mntb_add_unit_tests(notation SOURCES test_forms.c test_problems.c test_records.c test_rows.c
                                     test_rules.c test_variants.c test_writing.c
                    USES mntb_records)
mntb_add_command_tests(probe_command test_probe.py)
mntb_add_command_tests(picture_command test_picture.py)
mntb_add_command_tests(line_command test_line.py)
mntb_add_command_tests(uci_command test_uci.py)
mntb_add_command_tests(uci_games test_games.py)

# Only `ctest -C slow` runs these. The second needs texlive-pictures.
add_test(NAME uci_games_slow CONFIGURATIONS slow
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_games.py LargeBoards)
add_test(NAME picture_slow CONFIGURATIONS slow
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/test_picture.py Latex)
get_test_property(uci_games ENVIRONMENT environment)
set_tests_properties(uci_games_slow picture_slow PROPERTIES ENVIRONMENT "${environment}")

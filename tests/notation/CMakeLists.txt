mntb_add_unit_tests(notation SOURCES test_forms.c test_games.c test_problems.c test_records.c test_rows.c
                                     test_rules.c test_variants.c test_writing.c
                    USES mntb_records)
mntb_add_command_tests(probe_command test_probe.py)
mntb_add_command_tests(picture_command test_picture.py)
mntb_add_command_tests(line_command test_line.py)
mntb_add_command_tests(uci_command test_uci.py)
mntb_add_command_tests(uci_games test_games.py)

mntb_add_command_tests(uci_games_slow test_games.py SLOW LargeBoards)
mntb_add_command_tests(picture_slow test_picture.py SLOW Latex) # needs texlive-pictures

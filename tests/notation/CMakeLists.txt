mntb_add_unit_tests(notation SOURCES test_forms.c test_games.c test_problems.c test_records.c test_rows.c
                                     test_rules.c test_variants.c test_writing.c
                    USES mntb_records)

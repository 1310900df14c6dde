mntb_add_unit_tests(oracle SOURCES compare.c test_clocks.c test_dtz.c test_variants.c
                    USES mntb_generate mntb_notation mntb_verify mntb_plain)
target_compile_definitions(test_oracle PRIVATE _XOPEN_SOURCE=700)

add_test(NAME oracle_at_length CONFIGURATIONS slow COMMAND test_oracle --jobs 1)
set_tests_properties(oracle_at_length PROPERTIES ENVIRONMENT "MNTB_SLOW=1;OMP_WAIT_POLICY=passive")

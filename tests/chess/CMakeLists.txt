mntb_add_unit_tests(chess SOURCES test_betza.c test_variant.c test_generator.c test_counting.c
                                  test_ini.c test_recorded_moves.c
                    USES mntb_variants)

add_executable(perft perft.c)
set_target_properties(perft PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(perft PRIVATE mntb_cli)
mntb_add_command_tests(chess_perft test_perft.py)
mntb_add_command_tests(chess_commands test_commands.py)

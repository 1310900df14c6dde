mntb_add_unit_tests(problems SOURCES test_search.c USES mntb_problems mntb_notation mntb_supply)
mntb_add_command_tests(problem_commands test_commands.py)

add_executable(perft perft.c)
set_target_properties(perft PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(perft PRIVATE mntb_problems mntb_notation)
mntb_add_command_tests(problem_perft test_perft.py)

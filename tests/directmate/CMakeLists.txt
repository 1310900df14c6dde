mntb_add_unit_tests(directmate SOURCES test_search.c USES mntb_directmate mntb_notation mntb_generate)
mntb_add_command_tests(problem_commands test_commands.py)

add_executable(perft perft.c)
set_target_properties(perft PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(perft PRIVATE mntb_directmate mntb_notation)
mntb_add_command_tests(problem_perft test_perft.py)

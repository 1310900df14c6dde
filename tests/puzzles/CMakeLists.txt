mntb_add_unit_tests(puzzles SOURCES test_tours.c test_queens_knights.c USES mntb_puzzles SLOW_TOO)
mntb_add_command_tests(puzzle_commands test_puzzles.py)

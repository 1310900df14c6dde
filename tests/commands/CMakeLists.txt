foreach(suite probe line picture uci clock review stats positions)
  mntb_add_command_tests(${suite}_command test_${suite}.py)
endforeach()
mntb_add_command_tests(uci_games test_games.py)

mntb_add_command_tests(clock_slow test_clock.py SLOW OneMetric)
mntb_add_command_tests(uci_games_slow test_games.py SLOW LargeTables)
mntb_add_command_tests(picture_slow test_picture.py SLOW Latex) # needs texlive-pictures

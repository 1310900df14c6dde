# The page is tested by browser.sh, which needs Chromium and npm.
if(TARGET mntb-serve)
  mntb_add_command_tests(explorer_lichess test_lichess.py)
  mntb_add_command_tests(explorer_clock test_clock.py)
  mntb_add_command_tests(explorer_games test_games.py)
  mntb_add_command_tests(explorer_api test_api.py)
  mntb_add_command_tests(explorer_endings test_endings.py)
  mntb_add_command_tests(explorer_server test_server.py)
endif()

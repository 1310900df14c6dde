# A sanitized library cannot be loaded into an ordinary Python.
if(NOT MNTB_SANITIZE)
  mntb_add_command_tests(python test_package.py)
  mntb_add_command_tests(python_rules test_rules.py)
  mntb_add_command_tests(python_arrays test_arrays.py)
  mntb_add_command_tests(recipes test_pages.py)
endif()

# A sanitized library cannot be linked into ordinary programs.
if(NOT MNTB_SANITIZE)
  mntb_add_command_tests(packaging test_packaging.py)
  set_tests_properties(packaging PROPERTIES COST 100) # the longest suite starts first
endif()

# A sanitized library cannot be linked into ordinary programs.
if(NOT MNTB_SANITIZE)
  mntb_add_command_tests(packaging test_packaging.py)
endif()

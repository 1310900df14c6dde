# A sanitized library cannot be linked into ordinary programs.
if(NOT MNTB_SANITIZE)
  mntb_add_command_tests(packaging test_packaging.py)
  set_tests_properties(packaging PROPERTIES COST 100) # the longest suite starts first
endif()

# The test compiles this itself. The target only tells clang-tidy how.
add_library(fathom_engine OBJECT EXCLUDE_FROM_ALL fathom_engine.c)
target_include_directories(fathom_engine PRIVATE ${PROJECT_SOURCE_DIR}/include/mntb/fathom)

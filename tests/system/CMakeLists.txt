mntb_add_unit_tests(system SOURCES test_resources.c test_temporary.c USES mntb_system)

# Preloaded into the real programs. It goes in front of a sanitizer, so it is built without one.
add_library(poor_system MODULE poor_system.c)
set_target_properties(poor_system PROPERTIES C_VISIBILITY_PRESET default)
target_compile_options(poor_system PRIVATE -fno-sanitize=all)
target_link_options(poor_system PRIVATE -fno-sanitize=all)
target_link_libraries(poor_system PRIVATE ${CMAKE_DL_LIBS})
mntb_add_command_tests(programs test_programs.py)
mntb_add_command_tests(old_libraries test_programs.py SLOW Configuration)

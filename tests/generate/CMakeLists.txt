mntb_add_unit_tests(batch SOURCES test_checkpoint.c test_library.c test_on_demand.c test_plan.c
                                  test_schedule.c USES mntb_generate mntb_notation)

# Preloaded into the real programs. It goes in front of a sanitizer, so it is built without one.
add_library(faults MODULE faults.c)
set_target_properties(faults PROPERTIES C_VISIBILITY_PRESET default)
target_compile_options(faults PRIVATE -U_FORTIFY_SOURCE -fno-builtin -fno-sanitize=all)
target_link_options(faults PRIVATE -fno-sanitize=all)
target_link_libraries(faults PRIVATE ${CMAKE_DL_LIBS})

mntb_add_command_tests(generate test_generate.py)
mntb_add_command_tests(generate_endings test_endings.py)
mntb_add_command_tests(longest test_longest.py)
mntb_add_command_tests(generate_metrics test_metrics.py)
mntb_add_command_tests(generate_trace test_trace.py)
mntb_add_command_tests(faults test_faults.py)
if(TARGET mntb_mpi)
  mntb_add_command_tests(mpi test_mpi.py Dealing Splitting)
  mntb_add_command_tests(mpi_slow test_mpi.py SLOW Slow)
endif()

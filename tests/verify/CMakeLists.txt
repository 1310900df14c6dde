mntb_add_unit_tests(verify_rules SOURCES test_rules.c stand_in.c
                    USES mntb_verify mntb_plain OpenMP::OpenMP_C)
mntb_add_command_tests(verify_command test_verify.py)
mntb_add_command_tests(verify_kinds test_kinds.py)
mntb_add_command_tests(list_command test_list.py)

add_executable(forge forge.c)
set_target_properties(forge PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(forge PRIVATE mntb_probe mntb_notation mntb_codec_krk_writer)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(mntb_program ${sources})
set_target_properties(mntb_program PROPERTIES OUTPUT_NAME mntb)
target_compile_definitions(mntb_program PRIVATE MNTB_PROGRAM_VERSION="${PROJECT_VERSION}")
target_include_directories(mntb_program PRIVATE .)
target_link_libraries(mntb_program PRIVATE mntb_cli mntb_batch_command mntb_plain mntb_catalogue mntb_positions
                                           mntb_records mntb_answers mntb_claims mntb_directmate m)
install(TARGETS mntb_program)

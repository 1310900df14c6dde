add_subdirectory(tasks)
add_subdirectory(krk)
add_subdirectory(general)
mntb_add_module(solve USES mntb_solve_krk mntb_solve_general)

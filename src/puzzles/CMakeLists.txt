mntb_add_module(puzzles USES mntb_board OpenMP::OpenMP_C)

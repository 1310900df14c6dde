mntb_add_module(puzzles USES mntb_chess OpenMP::OpenMP_C)

mntb_add_module(problems USES mntb_board)

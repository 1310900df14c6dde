mntb_add_module(puzzles USES mntb_chess mntb_system)

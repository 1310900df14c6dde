mntb_add_module(supply USES mntb_probe mntb_solve)

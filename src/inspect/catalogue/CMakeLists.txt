mntb_add_module(catalogue USES mntb_verify mntb_probe mntb_system)

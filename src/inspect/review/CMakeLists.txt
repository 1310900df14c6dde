mntb_add_module(review USES mntb_probe mntb_notation)

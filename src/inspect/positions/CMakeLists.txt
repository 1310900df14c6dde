mntb_add_module(positions USES mntb_review mntb_probe mntb_system)

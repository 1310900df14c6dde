mntb_add_module(base)

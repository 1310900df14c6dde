mntb_add_module(records USES mntb_notation)

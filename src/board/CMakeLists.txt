mntb_add_module(board USES mntb_base)

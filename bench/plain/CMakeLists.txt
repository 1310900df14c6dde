mntb_add_module(plain USES mntb_chess)

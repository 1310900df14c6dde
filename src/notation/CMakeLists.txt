mntb_add_module(notation USES mntb_chess)

mntb_add_module(directmate USES mntb_chess)

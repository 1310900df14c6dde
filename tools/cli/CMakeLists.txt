mntb_add_module(cli USES mntb_chess mntb_deps::jansson)

mntb_add_module(cli USES mntb_board mntb_deps::jansson)

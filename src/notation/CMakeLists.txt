mntb_add_module(notation USES mntb_chess mntb_deps::utf8proc)

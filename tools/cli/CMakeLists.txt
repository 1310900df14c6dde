mntb_add_module(cli USES mntb_notation mntb_probe mntb_variants mntb_system
                         mntb_deps::jansson mntb_deps::xxhash)

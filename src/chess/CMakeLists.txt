mntb_add_module(chess USES mntb_base mntb_deps::xxhash)

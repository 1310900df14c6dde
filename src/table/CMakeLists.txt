mntb_add_module(table USES mntb_board mntb_deps::zstd mntb_deps::xxhash)

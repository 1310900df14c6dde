add_subdirectory(check)
mntb_add_module(prove USES mntb_probe mntb_supply mntb_deps::zstd mntb_deps::xxhash)

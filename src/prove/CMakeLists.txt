add_subdirectory(check)
mntb_add_module(prove USES mntb_probe mntb_generate mntb_deps::zstd mntb_deps::xxhash)

mntb_add_module(variants USES mntb_records mntb_deps::inih)

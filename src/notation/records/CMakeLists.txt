mntb_add_module(records USES mntb_notation mntb_deps::uchardet mntb_deps::csv)

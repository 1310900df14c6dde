mntb_add_module(fathom USES mntb_probe)

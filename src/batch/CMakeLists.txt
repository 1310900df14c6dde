mntb_add_module(batch USES mntb_solve mntb_probe)

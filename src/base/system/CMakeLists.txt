mntb_add_module(system USES mntb_base OpenMP::OpenMP_C)

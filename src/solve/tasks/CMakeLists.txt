mntb_add_module(tasks USES mntb_base OpenMP::OpenMP_C)

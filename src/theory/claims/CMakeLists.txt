mntb_add_module(claims USES mntb_generate OpenMP::OpenMP_C)

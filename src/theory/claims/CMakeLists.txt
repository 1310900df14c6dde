mntb_add_module(claims USES mntb_generate mntb_records OpenMP::OpenMP_C)

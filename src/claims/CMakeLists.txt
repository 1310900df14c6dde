mntb_add_module(claims USES mntb_supply OpenMP::OpenMP_C)

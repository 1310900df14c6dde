mntb_add_module(prove_width USES mntb_prove mntb_solve)

mntb_add_module(prove_boards USES mntb_prove)

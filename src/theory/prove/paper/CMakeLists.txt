mntb_add_module(prove_paper USES mntb_generate)

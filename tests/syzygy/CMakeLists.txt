mntb_add_command_tests(syzygy test_syzygy.py)
mntb_add_command_tests(syzygy_five_men test_syzygy.py SLOW --slow)

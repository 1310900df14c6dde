mntb_add_unit_tests(codec SOURCES test_codec.c USES mntb_codec_krk_writer)
mntb_add_command_tests(format test_format.py)

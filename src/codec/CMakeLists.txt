mntb_add_module(codec USES mntb_codec_krk)

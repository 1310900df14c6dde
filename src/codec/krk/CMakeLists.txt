find_package(Threads REQUIRED)
mntb_add_module(codec_krk USES mntb_chess mntb_deps::zstd mntb_deps::xxhash Threads::Threads)

# The coder's vectors are never passed between files, so their calling convention does not matter.
target_compile_options(mntb_codec_krk PRIVATE -Wno-psabi)

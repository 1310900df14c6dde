find_package(Threads REQUIRED)
mntb_add_module(probe USES mntb_codec mntb_notation Threads::Threads)
target_compile_definitions(mntb_probe PRIVATE MNTB_LIBRARY_VERSION="${PROJECT_VERSION}")

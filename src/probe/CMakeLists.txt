find_package(Threads REQUIRED)
mntb_add_module(probe USES mntb_codec mntb_container mntb_chess Threads::Threads)
target_compile_definitions(mntb_probe PRIVATE MNTB_LIBRARY_VERSION="${PROJECT_VERSION}")

# A probe stores its men one by one. Loading them back as one vector would stall the processor.
set_source_files_properties(lookup.c prefetch.c probe.c read.c result.c bulk.c general_sweep.c
  PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)

add_library(mntb_container STATIC checksum.c container.c file.c header.c name.c)
target_link_libraries(mntb_container PUBLIC mntb_chess mntb_deps::xxhash)

# Apart, because libmntb only reads.
add_library(mntb_container_writer STATIC EXCLUDE_FROM_ALL write.c)
target_link_libraries(mntb_container_writer PUBLIC mntb_container)

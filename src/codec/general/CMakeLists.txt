add_library(mntb_codec_general STATIC decode.c layout.c statistics.c)
target_link_libraries(mntb_codec_general PUBLIC mntb_container mntb_deps::zstd)

# Apart, because libmntb only reads.
add_library(mntb_codec_general_writer STATIC EXCLUDE_FROM_ALL encoder.c)
target_link_libraries(mntb_codec_general_writer PUBLIC mntb_codec_general mntb_container_writer)

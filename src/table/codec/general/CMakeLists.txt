add_library(mntb_codec_general STATIC codec.c decode.c layout.c predictor.c statistics.c)
target_link_libraries(mntb_codec_general PUBLIC mntb_container mntb_deps::zstd)

# Apart, because libmntb only reads.
add_library(mntb_codec_general_writer STATIC EXCLUDE_FROM_ALL encoder.c front.c)
target_link_libraries(mntb_codec_general_writer PUBLIC mntb_codec_general mntb_container_writer)

add_library(mntb_codec_krk STATIC
  coder.c counts.c decode.c known_matrix.c layout.c model.c new_matrix.c pack.c slices.c)
target_link_libraries(mntb_codec_krk PUBLIC mntb_container mntb_deps::zstd)
# The coder's vectors are never passed between files, so their calling convention does not matter.
target_compile_options(mntb_codec_krk PRIVATE -Wno-psabi)

# Apart, because libmntb only reads.
find_package(Threads REQUIRED)
add_library(mntb_codec_krk_writer STATIC EXCLUDE_FROM_ALL
  dictionary.c encode.c header.c pending.c writer.c)
target_link_libraries(mntb_codec_krk_writer
  PUBLIC mntb_codec_krk mntb_container_writer Threads::Threads)
target_compile_options(mntb_codec_krk_writer PRIVATE -Wno-psabi)

add_subdirectory(container)
add_subdirectory(codec/krk)
add_subdirectory(codec/general)
add_subdirectory(codec)
target_sources(mntb_codec PRIVATE folder.c)

add_library(mntb_migrate STATIC EXCLUDE_FROM_ALL migrate.c)
target_link_libraries(mntb_migrate PUBLIC mntb_codec mntb_codec_general_writer)

add_subdirectory(container)
add_subdirectory(codec/krk)
add_subdirectory(codec/general)
add_subdirectory(codec)

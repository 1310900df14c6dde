add_subdirectory(catalogue)
add_subdirectory(positions)

add_subdirectory(probe)

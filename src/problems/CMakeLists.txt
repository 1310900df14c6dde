add_subdirectory(directmate)
add_subdirectory(puzzles)

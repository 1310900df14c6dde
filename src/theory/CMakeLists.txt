add_subdirectory(answers)
add_subdirectory(claims)
add_subdirectory(prove)

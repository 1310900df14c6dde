add_subdirectory(claims)
add_subdirectory(prove)

# Not an ordinary module: no other folder is on its include path. tools/prove stops the build if
# anything of the project is ever linked with it.
add_library(mntb_proof_check STATIC certificate.c check.c width.c boards_upper.c boards_lower.c)
target_link_libraries(mntb_proof_check PRIVATE mntb_deps::zstd mntb_deps::xxhash)

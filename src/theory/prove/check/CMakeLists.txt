# Not an ordinary module: no other folder is on its include path. tools/prove stops the build if
# anything of the project is ever linked with it.
add_library(mntb_proof_check STATIC boards_lower.c boards_upper.c boards_version_2.c certificate.c
                                    parts.c width.c)
target_link_libraries(mntb_proof_check PRIVATE mntb_deps::zstd mntb_deps::xxhash)

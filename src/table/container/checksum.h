/* The checksum of every part of a table file: XXH3, with 64 bits and seed 0. */
#ifndef MNTB_TABLE_CONTAINER_CHECKSUM_H
#define MNTB_TABLE_CONTAINER_CHECKSUM_H

#include <mntb/mntb.h>

uint64_t mntb_checksum(const void *bytes, size_t size);

/* Before 0.8, xxHash gave other checksums, with which every sound table would seem damaged. Fails
 * with MNTB_BAD_LIBRARY if such a one has been loaded. */
mntb_status mntb_check_xxhash(mntb_error *error);

#endif

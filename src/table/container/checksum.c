#include "table/container/checksum.h"

#include "base/error.h"

#include <xxhash.h>

enum {
    LEAST_XXHASH = 800
};

uint64_t mntb_checksum(const void *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}

mntb_status mntb_check_xxhash(mntb_error *error)
{
    unsigned version = XXH_versionNumber();
    if (version >= LEAST_XXHASH)
        return MNTB_OK;
    return MNTB_FAIL(error, MNTB_BAD_LIBRARY,
                     "xxHash %u.%u.%u computes other checksums: mntb needs xxHash 0.8.0 or later",
                     version / 10000, version / 100 % 100, version % 100);
}

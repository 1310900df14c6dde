#define _DEFAULT_SOURCE /* for madvise */

#include "base/pages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    CACHE_LINE = 64
};

/* Huge pages mean fewer page faults, and fewer misses in the TLB. */
void *mntb_allocate_pages(size_t size)
{
    void *bytes;
    if (posix_memalign(&bytes, size < MNTB_HUGE_PAGE ? CACHE_LINE : MNTB_HUGE_PAGE,
                       size + CACHE_LINE))
        return NULL;
#ifdef MADV_HUGEPAGE
    if (size >= MNTB_HUGE_PAGE)
        madvise(bytes, size - size % MNTB_HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return bytes;
}

uint64_t *mntb_allocate_words(size_t count)
{
    uint64_t *words = mntb_allocate_pages(count * sizeof *words);
    return words ? memset(words, 0, count * sizeof *words) : NULL;
}

#define _DEFAULT_SOURCE /* for madvise */

#include "retrograde/general/pages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum {
    CACHE_LINE = 64,
    HUGE_PAGE = 1 << 21
};

/* Huge pages spare the faults, and the misses in the TLB of a man whose stride is long. */
void *general_allocate(size_t size)
{
    void *bytes;
    if (posix_memalign(&bytes, size < HUGE_PAGE ? CACHE_LINE : HUGE_PAGE, size + CACHE_LINE))
        return NULL;
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE)
        madvise(bytes, size - size % HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return bytes;
}

uint64_t *general_allocate_words(size_t count)
{
    uint64_t *words = general_allocate(count * sizeof *words);
    return words ? memset(words, 0, count * sizeof *words) : NULL;
}

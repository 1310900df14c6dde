/* The solvers' large arrays. free() frees them, and NULL means that memory has run out. */
#ifndef MNTB_BASE_PAGES_H
#define MNTB_BASE_PAGES_H

#include <stddef.h>
#include <stdint.h>

enum {
    MNTB_HUGE_PAGE = 1 << 21
};

/* Uninitialised, and on cache lines that no other allocation shares. */
void *mntb_allocate_pages(size_t size);

/* The same, but zeros. */
uint64_t *mntb_allocate_words(size_t count);

#endif

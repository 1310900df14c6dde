/* The solver's large arrays. free() frees them, and NULL means that memory has run out. */
#ifndef MNTB_RETROGRADE_GENERAL_PAGES_H
#define MNTB_RETROGRADE_GENERAL_PAGES_H

#include <stddef.h>
#include <stdint.h>

/* On cache lines of their own. Their bytes are anything. */
void *general_allocate(size_t size);

/* The same, but zeros. */
uint64_t *general_allocate_words(size_t count);

#endif

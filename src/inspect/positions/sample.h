#ifndef MNTB_POSITIONS_SAMPLE_H
#define MNTB_POSITIONS_SAMPLE_H

#include <stdint.h>

/* `count` different numbers below `total`, in rising order, and then UINT64_MAX. Every such set is
 * equally likely, and a seed gives the same one on every machine. `count` is at most `total`. The
 * caller frees the list; NULL if memory has run out. */
uint64_t *draw_sample(uint64_t count, uint64_t total, uint64_t seed);

#endif

/* Vectors of two words, which become SSE2 or NEON, and which the compiler makes up elsewhere. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint64_t vector __attribute__((vector_size(16)));
typedef int16_t eight_values __attribute__((vector_size(16)));

static const eight_values PLACES = {1, 2, 4, 8, 16, 32, 64, 128};

static inline unsigned nonzero_lanes(vector words)
{
    return (words[0] != 0) | (unsigned)(words[1] != 0) << 1;
}

static inline size_t store_lanes(uint64_t *out, vector words, unsigned lanes)
{
    out[0] = words[0];
    out[lanes & 1] = words[1];
    return (lanes & 1) + (lanes >> 1);
}

static inline vector rotate(vector words, unsigned bits)
{
    return words << bits | words >> (-bits & 63);
}

static inline void transpose(vector rows[2])
{
    vector first = {rows[0][0], rows[1][0]};
    rows[1] = (vector){rows[0][1], rows[1][1]};
    rows[0] = first;
}

static inline void set_values(int16_t *values, uint64_t bits, int16_t value)
{
    for (size_t first = 0; first < 64; first += 8) {
        eight_values kept = (PLACES & (int16_t)(bits >> first & 0xff)) == 0, some;
        memcpy(&some, values + first, sizeof some);
        some = (some & kept) | (value & ~kept);
        memcpy(values + first, &some, sizeof some);
    }
}

static inline uint64_t find_values(const int16_t *values, int16_t value)
{
    uint64_t found = 0;
    for (size_t first = 0; first < 64; first += 8) {
        eight_values some;
        memcpy(&some, values + first, sizeof some);
        /* The product adds up the four quarters, each of which has bits of its own. */
        vector places = (vector)((some == value) & PLACES);
        found |= (places[0] | places[1]) * UINT64_C(0x0001000100010001) >> 48 << first;
    }
    return found;
}

#define KERNEL general_portable_kernel
#include "solve/general/kernel_body.h"

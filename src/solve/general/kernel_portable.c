/* Vectors of two words, which most processors have, and the compiler makes up elsewhere. */
#include <stdbool.h>
#include <stdint.h>

typedef uint64_t vector __attribute__((vector_size(16)));

static inline bool any_bit(vector words)
{
    return words[0] | words[1];
}

static inline void transpose(vector rows[2])
{
    vector first = {rows[0][0], rows[1][0]};
    rows[1] = (vector){rows[0][1], rows[1][1]};
    rows[0] = first;
}

#include "solve/general/kernel_body.h"

const general_kernel general_portable_kernel = {unite, moves, take, paint};

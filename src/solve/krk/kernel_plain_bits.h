/* Two primitives for kernels that have no instruction for them (see kernel_form.h). */
#ifndef MNTB_SOLVE_KRK_KERNEL_PLAIN_BITS_H
#define MNTB_SOLVE_KRK_KERNEL_PLAIN_BITS_H

#include <stdint.h>

static inline vector vector_add_if_bit(vector v, vector more, vector bits, int bit)
{
    vector has_it = vector_and(vector_shift_down(bits, bit), vector_repeat(1));
    return vector_add(v, vector_times(has_it, more));
}

static inline uint16_t *list_bits(uint64_t bits, int first, uint16_t *end)
{
    for (; bits; bits &= bits - 1)
        *end++ = (uint16_t)(first + __builtin_ctzll(bits));
    return end;
}

#endif

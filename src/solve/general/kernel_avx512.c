/* Vectors of eight words. A word is also a mask register's worth of values. */
#include "solve/general/kernel.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>

typedef uint64_t vector __attribute__((vector_size(64)));

static inline unsigned nonzero_lanes(vector words)
{
    return _mm512_test_epi64_mask((__m512i)words, (__m512i)words);
}

static inline size_t store_lanes(uint64_t *out, vector words, unsigned lanes)
{
    _mm512_storeu_si512(out, _mm512_maskz_compress_epi64((__mmask8)lanes, (__m512i)words));
    return (size_t)__builtin_popcount(lanes);
}

static inline vector rotate(vector words, unsigned bits)
{
    return (vector)_mm512_rolv_epi64((__m512i)words, _mm512_set1_epi64(bits));
}

/* Each round deals the words of two rows out to two others, the even and the odd. Three rounds
 * move all three bits of a word's place into the number of its row. */
static inline void transpose(vector rows[8])
{
    const __m512i even = _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14);
    const __m512i odd = _mm512_setr_epi64(1, 3, 5, 7, 9, 11, 13, 15);
    for (int round = 0; round < 3; round++) {
        __m512i dealt[8];
        for (size_t i = 0; i < 4; i++) {
            __m512i first = (__m512i)rows[2 * i], second = (__m512i)rows[2 * i + 1];
            dealt[i] = _mm512_permutex2var_epi64(first, even, second);
            dealt[i + 4] = _mm512_permutex2var_epi64(first, odd, second);
        }
        for (size_t i = 0; i < 8; i++)
            rows[i] = (vector)dealt[i];
    }
}

static inline void set_values(int16_t *values, uint64_t bits, int16_t value)
{
    for (size_t first = 0; first < 64; first += 32)
        _mm512_storeu_si512(values + first,
                            _mm512_mask_set1_epi16(_mm512_loadu_si512(values + first),
                                                   (__mmask32)(bits >> first), value));
}

static inline uint64_t find_values(const int16_t *values, int16_t value)
{
    __m512i wanted = _mm512_set1_epi16(value);
    return _mm512_cmpeq_epi16_mask(_mm512_loadu_si512(values), wanted) |
           (uint64_t)_mm512_cmpeq_epi16_mask(_mm512_loadu_si512(values + 32), wanted) << 32;
}

#define KERNEL general_avx512_kernel
#include "solve/general/kernel_body.h"
#endif

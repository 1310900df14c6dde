/* The kernel for AVX-512, in which a segment is one vector. */
#include "table/codec/general/kernel.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>

typedef uint8_t vector __attribute__((vector_size(64)));

static inline vector least(vector a, vector b)
{
    return (vector)_mm512_min_epu8((__m512i)a, (__m512i)b);
}

static inline vector greatest(vector a, vector b)
{
    return (vector)_mm512_max_epu8((__m512i)a, (__m512i)b);
}

static inline vector where_equal(vector a, vector b, vector then, vector otherwise)
{
    return (vector)_mm512_mask_blend_epi8(_mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b),
                                          (__m512i)otherwise, (__m512i)then);
}

static inline uint64_t nonzero_bits(vector bytes)
{
    return _mm512_test_epi8_mask((__m512i)bytes, (__m512i)bytes);
}

static inline int sum_of(vector bytes)
{
    __m128i sums = _mm512_cvtepi64_epi8(_mm512_sad_epu8((__m512i)bytes, _mm512_setzero_si512()));
    return _mm_cvtsi128_si32(_mm_sad_epu8(sums, _mm_setzero_si128()));
}

static inline size_t store_chosen(uint8_t *out, vector bytes, uint64_t chosen)
{
    _mm512_storeu_si512(out, _mm512_maskz_compress_epi8(chosen, (__m512i)bytes));
    return (size_t)__builtin_popcountll(chosen);
}

static inline vector load_chosen(const uint8_t *in, uint64_t chosen)
{
    return (vector)_mm512_maskz_expand_epi8(chosen, _mm512_loadu_si512(in));
}

#define KERNEL mntb_avx512_block_kernel
#include "table/codec/general/kernel_body.h"
#endif

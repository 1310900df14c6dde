#include "solve/general/kernel.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>
#include <stdbool.h>

typedef uint64_t vector __attribute__((vector_size(32)));

static inline bool any_bit(vector words)
{
    return !_mm256_testz_si256((__m256i)words, (__m256i)words);
}

static inline void transpose(vector rows[4])
{
    __m256i upper_even = _mm256_unpacklo_epi64((__m256i)rows[0], (__m256i)rows[1]);
    __m256i upper_odd = _mm256_unpackhi_epi64((__m256i)rows[0], (__m256i)rows[1]);
    __m256i lower_even = _mm256_unpacklo_epi64((__m256i)rows[2], (__m256i)rows[3]);
    __m256i lower_odd = _mm256_unpackhi_epi64((__m256i)rows[2], (__m256i)rows[3]);
    rows[0] = (vector)_mm256_permute2x128_si256(upper_even, lower_even, 0x20);
    rows[1] = (vector)_mm256_permute2x128_si256(upper_odd, lower_odd, 0x20);
    rows[2] = (vector)_mm256_permute2x128_si256(upper_even, lower_even, 0x31);
    rows[3] = (vector)_mm256_permute2x128_si256(upper_odd, lower_odd, 0x31);
}

#include "solve/general/kernel_body.h"

const general_kernel general_avx2_kernel = {unite, moves, take, paint};
#endif

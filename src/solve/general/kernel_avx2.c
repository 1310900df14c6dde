/* Vectors of four words. */
#include "solve/general/kernel.h"

#ifdef HAVE_X86_KERNELS
#include <immintrin.h>

typedef uint64_t vector __attribute__((vector_size(32)));

static inline unsigned nonzero_lanes(vector words)
{
    return 15 ^ (unsigned)_mm256_movemask_pd((__m256d)(words == 0));
}

static inline size_t store_lanes(uint64_t *out, vector words, unsigned lanes)
{
    /* For each set of lanes, a byte each, the numbers of their half words in order. */
#define LANE(n) (UINT64_C(0x0100) + UINT64_C(0x0202) * (n))
#define ORDER(a, b, c, d) (LANE(a) | LANE(b) << 16 | LANE(c) << 32 | LANE(d) << 48)
    static const uint64_t orders[16] = {
        ORDER(0, 0, 0, 0), ORDER(0, 0, 0, 0), ORDER(1, 0, 0, 0), ORDER(0, 1, 0, 0),
        ORDER(2, 0, 0, 0), ORDER(0, 2, 0, 0), ORDER(1, 2, 0, 0), ORDER(0, 1, 2, 0),
        ORDER(3, 0, 0, 0), ORDER(0, 3, 0, 0), ORDER(1, 3, 0, 0), ORDER(0, 1, 3, 0),
        ORDER(2, 3, 0, 0), ORDER(0, 2, 3, 0), ORDER(1, 2, 3, 0), ORDER(0, 1, 2, 3)};
    __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&orders[lanes]));
    _mm256_storeu_si256((__m256i *)out, _mm256_permutevar8x32_epi32((__m256i)words, order));
    return (size_t)__builtin_popcount(lanes);
}

static inline vector rotate(vector words, unsigned bits)
{
    __m256i left = _mm256_set1_epi64x(bits), right = _mm256_set1_epi64x(64 - bits);
    return (vector)(_mm256_sllv_epi64((__m256i)words, left) |
                    _mm256_srlv_epi64((__m256i)words, right));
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

static inline void set_values(int16_t *values, uint64_t bits, int16_t value)
{
    const __m256i places = _mm256_setr_epi16(1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048,
                                             4096, 8192, 16384, INT16_MIN);
    for (size_t first = 0; first < 64; first += 16) {
        __m256i *some = (__m256i *)(values + first);
        __m256i set =
            _mm256_cmpeq_epi16(_mm256_set1_epi16((int16_t)(bits >> first)) & places, places);
        _mm256_storeu_si256(
            some, _mm256_blendv_epi8(_mm256_loadu_si256(some), _mm256_set1_epi16(value), set));
    }
}

static inline uint64_t find_values(const int16_t *values, int16_t value)
{
    uint64_t found = 0;
    for (size_t first = 0; first < 64; first += 32) {
        const __m256i *some = (const __m256i *)(values + first);
        __m256i wanted = _mm256_set1_epi16(value);
        __m256i bytes =
            _mm256_packs_epi16(_mm256_cmpeq_epi16(_mm256_loadu_si256(some), wanted),
                               _mm256_cmpeq_epi16(_mm256_loadu_si256(some + 1), wanted));
        found |= (uint64_t)(uint32_t)_mm256_movemask_epi8(_mm256_permute4x64_epi64(bytes, 0xd8))
                 << first;
    }
    return found;
}

#define KERNEL general_avx2_kernel
#include "solve/general/kernel_body.h"
#endif

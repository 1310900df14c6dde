/* The vector primitives that AVX2 and AVX-512 have in common (see kernel_form.h). */
#ifndef MNTB_SOLVE_KRK_KERNEL_X86_H
#define MNTB_SOLVE_KRK_KERNEL_X86_H

#include <immintrin.h>
#include <stdbool.h>
#include <stdint.h>

typedef __m256i vector;

static inline vector vector_load(const void *bytes)
{
    return _mm256_load_si256(bytes);
}

static inline vector vector_load_words(const void *words)
{
    return _mm256_loadu_si256(words);
}

static inline void vector_store(void *bytes, vector v)
{
    _mm256_store_si256(bytes, v);
}

static inline vector vector_repeat(uint64_t word)
{
    return _mm256_set1_epi64x((long long)word);
}

static inline vector vector_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    return _mm256_setr_epi64x((long long)a, (long long)b, (long long)c, (long long)d);
}

static inline vector vector_and(vector a, vector b)
{
    return _mm256_and_si256(a, b);
}

static inline vector vector_or(vector a, vector b)
{
    return _mm256_or_si256(a, b);
}

static inline vector vector_xor(vector a, vector b)
{
    return _mm256_xor_si256(a, b);
}

static inline vector vector_without(vector a, vector b)
{
    return _mm256_andnot_si256(b, a);
}

static inline vector vector_add(vector a, vector b)
{
    return _mm256_add_epi64(a, b);
}

static inline vector vector_subtract(vector a, vector b)
{
    return _mm256_sub_epi64(a, b);
}

static inline vector vector_times(vector v, vector factor)
{
    return _mm256_mul_epu32(v, factor);
}

static inline vector vector_shift_up(vector v, int bits)
{
    return _mm256_sllv_epi64(v, vector_repeat((uint32_t)bits));
}

static inline vector vector_shift_down(vector v, int bits)
{
    return _mm256_srlv_epi64(v, vector_repeat((uint32_t)bits));
}

static inline vector vector_fill(vector v, int bits)
{
    vector none = _mm256_setzero_si256();
    vector empty = bits == 8    ? _mm256_cmpeq_epi8(v, none)
                   : bits == 16 ? _mm256_cmpeq_epi16(v, none)
                   : bits == 32 ? _mm256_cmpeq_epi32(v, none)
                                : _mm256_cmpeq_epi64(v, none);
    return vector_without(vector_repeat(UINT64_MAX), empty);
}

static inline uint64_t vector_sum(vector v)
{
    __m128i half = _mm_add_epi64(_mm256_castsi256_si128(v), _mm256_extracti128_si256(v, 1));
    return (uint64_t)_mm_cvtsi128_si64(_mm_add_epi64(half, _mm_unpackhi_epi64(half, half)));
}

static inline bool vector_differs(vector a, vector b)
{
    return _mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b)) != -1;
}

/* `bit` as each word counts it. A variable shift by more than 63, or by less than 0, gives 0. */
static inline vector vector_places(int bit)
{
    return _mm256_sub_epi64(_mm256_set1_epi64x(bit), _mm256_setr_epi64x(0, 64, 128, 192));
}

static inline vector vector_below(int bit)
{
    vector ones = _mm256_set1_epi64x(-1);
    vector shift = _mm256_max_epi32(vector_places(bit), _mm256_setzero_si256());
    return vector_without(ones, _mm256_sllv_epi64(ones, shift));
}

static inline vector vector_bit_at(vector places)
{
    return _mm256_sllv_epi64(_mm256_set1_epi64x(1), places);
}

static inline vector vector_swap(vector v, int bits)
{
    if (bits == 128)
        return _mm256_permute4x64_epi64(v, _MM_SHUFFLE(1, 0, 3, 2));
    if (bits >= 8) {
        vector bytes = _mm256_broadcastsi128_si256(
            _mm_setr_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
        return _mm256_shuffle_epi8(v, _mm256_xor_si256(bytes, _mm256_set1_epi8((char)(bits / 8))));
    }
    vector lower = vector_repeat(UINT64_MAX / ((UINT64_C(1) << bits) + 1));
    return vector_or(_mm256_slli_epi64(vector_and(v, lower), bits),
                     vector_and(_mm256_srli_epi64(v, bits), lower));
}

static inline vector vector_window(vector low, vector high, int bits)
{
    vector both[2] = {low, high};
    return _mm256_loadu_si256((const void *)((const uint8_t *)both + bits / 8));
}

/* The forms of the boards that are asked for most, and of those that take longest. */
#define MORE_FORMS(FORM)                                                                           \
    FORM(dense_32_3, 32, 1, 1, 3)                                                                  \
    FORM(dense_32_4, 32, 1, 1, 4)                                                                  \
    FORM(small_64, 64, 1, 1, 0)                                                                    \
    FORM(small_128, 128, 1, 1, 0)                                                                  \
    FORM(tall_8, 8, 1, 0, 0)                                                                       \
    FORM(tall_256, 256, 1, 0, 0)

#endif

/* The vectors of AVX2, with the masks, counts and permutations of AVX-512. Following a step's eight
 * sets in one 512-bit register makes the loops a third slower on Sapphire Rapids. */
#include "solve/krk/kernel.h"

#ifdef HAVE_X86_KERNELS
#include "solve/krk/kernel_x86.h"

static inline vector vector_count_bits(vector v)
{
    return _mm256_popcnt_epi64(v);
}

static inline vector vector_add_counts(vector v)
{
    return v;
}

static inline uint32_t vector_groups_differing(vector a, vector b, int bits)
{
    return bits == 8    ? _mm256_cmpneq_epi8_mask(a, b)
           : bits == 16 ? _mm256_cmpneq_epi16_mask(a, b)
           : bits == 32 ? _mm256_cmpneq_epi32_mask(a, b)
                        : _mm256_cmpneq_epi64_mask(a, b);
}

/* For each file: its 16-bit group in a row, and its bit in that group. */
typedef struct sampler {
    vector group, bit;
} sampler;

static inline sampler sampler_for(const uint16_t *files, int count)
{
    (void)count;
    vector file = vector_load_words(files);
    return (sampler){
        _mm256_srli_epi16(file, 4),
        _mm256_sllv_epi16(_mm256_set1_epi16(1), vector_and(file, _mm256_set1_epi16(15)))};
}

static inline uint16_t sample_row(const sampler *s, const uint64_t *row, int words)
{
    vector first = words == 1   ? vector_repeat(*row)
                   : words == 2 ? _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)row))
                                : vector_load_words(row);
    vector held = _mm256_permutexvar_epi16(s->group, first);
    for (int word = 4; word < words; word += 4)
        held = _mm256_mask_permutexvar_epi16(
            held, _mm256_cmpge_epu16_mask(s->group, _mm256_set1_epi16((short)(4 * word))), s->group,
            vector_load_words(row + word));
    return _mm256_test_epi16_mask(held, s->bit);
}

static inline vector vector_add_if_bit(vector v, vector more, vector bits, int bit)
{
    __mmask8 has_it = _mm256_test_epi64_mask(bits, vector_repeat(UINT64_C(1) << bit));
    return _mm256_mask_add_epi64(v, has_it, v, more);
}

/* Packs the numbers 0 to 63 by the mask, and writes them sixteen at a time. */
static inline uint16_t *list_bits(uint64_t bits, int first, uint16_t *end)
{
    __m512i places = _mm512_setr_epi64(0x0706050403020100, 0x0f0e0d0c0b0a0908, 0x1716151413121110,
                                       0x1f1e1d1c1b1a1918, 0x2726252423222120, 0x2f2e2d2c2b2a2928,
                                       0x3736353433323130, 0x3f3e3d3c3b3a3938);
    places = _mm512_maskz_compress_epi8(bits, places);
    int count = __builtin_popcountll(bits), done = 0;
    do {
        vector some = _mm256_cvtepu8_epi16(_mm512_castsi512_si128(places));
        _mm256_storeu_si256((void *)(end + done),
                            _mm256_add_epi16(some, _mm256_set1_epi16((short)first)));
        places = _mm512_alignr_epi64(places, places, 2);
    } while ((done += 16) < count);
    return end + count;
}

#include "solve/krk/kernel_table.h"

const solve_kernel *solve_avx512_kernel(const set_shape *shape)
{
    return kernel_for(shape);
}
#endif

/* Vectors in AVX2 registers. No PEXT or PDEP: AMD's cores before Zen 3 take dozens of cycles. */
#include "solve/krk/kernel.h"

#ifdef HAVE_X86_KERNELS
#include "solve/krk/kernel_x86.h"

static inline vector vector_count_bits(vector v)
{
    vector of_nibble =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    vector nibble = _mm256_set1_epi8(0x0f);
    vector low = _mm256_shuffle_epi8(of_nibble, vector_and(v, nibble));
    vector high = _mm256_shuffle_epi8(of_nibble, vector_and(_mm256_srli_epi64(v, 4), nibble));
    return _mm256_add_epi8(low, high);
}

static inline vector vector_add_counts(vector v)
{
    return _mm256_sad_epu8(v, _mm256_setzero_si256());
}

static inline uint32_t vector_groups_differing(vector a, vector b, int bits)
{
    if (bits == 8)
        return ~(uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b));
    if (bits == 32)
        return 0xff ^ (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b)));
    if (bits == 64)
        return 0xf ^ (uint32_t)_mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(a, b)));
    vector equal = _mm256_cmpeq_epi16(a, b);
    return 0xffff ^ (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(
                        _mm256_castsi256_si128(equal), _mm256_extracti128_si256(equal, 1)));
}

/* For each file: its byte within 128 bits, its bit in that byte, and which 128 bits. */
typedef struct sampler {
    vector byte, bit, chunk;
} sampler;

/* Lanes past `count` sample whatever files follow, and are not used. */
static inline sampler sampler_for(const uint16_t *files, int count)
{
    (void)count;
    vector file = _mm256_loadu_si256((const void *)files), none = _mm256_set1_epi16(INT16_MIN);
    vector byte = vector_and(_mm256_srli_epi16(file, 3), _mm256_set1_epi16(15));
    vector place = vector_or(vector_and(file, _mm256_set1_epi16(7)), none);
    return (sampler){vector_or(byte, none),
                     _mm256_shuffle_epi8(vector_repeat(0x8040201008040201), place),
                     _mm256_srli_epi16(file, 7)};
}

static inline uint16_t sample_row(const sampler *s, const uint64_t *row, int words)
{
    vector bytes =
        words == 1 ? _mm256_shuffle_epi8(vector_repeat(*row), s->byte) : vector_repeat(0);
    for (int chunk = 0; chunk < words / 2; chunk++, row += 2) {
        vector bits = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)row));
        vector here = _mm256_cmpeq_epi16(s->chunk, _mm256_set1_epi16((short)chunk));
        bytes = vector_or(bytes, vector_and(_mm256_shuffle_epi8(bits, s->byte), here));
    }
    vector held = _mm256_cmpeq_epi16(vector_and(bytes, s->bit), s->bit);
    return (uint16_t)_mm_movemask_epi8(
        _mm_packs_epi16(_mm256_castsi256_si128(held), _mm256_extracti128_si256(held, 1)));
}

#include "solve/krk/kernel_plain_bits.h"
#include "solve/krk/kernel_table.h"

const solve_kernel *solve_avx2_kernel(const set_shape *shape)
{
    return kernel_for(shape);
}
#endif

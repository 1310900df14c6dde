/* Vectors as four words of plain C. */
#include "solve/krk/kernel.h"

#include <string.h>

enum {
    WORDS = 4
};

typedef struct vector {
    uint64_t word[WORDS];
} vector;

static inline vector vector_load(const void *bytes)
{
    vector v;
    memcpy(&v, bytes, sizeof v);
    return v;
}

static inline vector vector_load_words(const void *words)
{
    return vector_load(words);
}

static inline void vector_store(void *bytes, vector v)
{
    memcpy(bytes, &v, sizeof v);
}

static inline vector vector_repeat(uint64_t word)
{
    return (vector){{word, word, word, word}};
}

static inline vector vector_of(uint64_t a, uint64_t b, uint64_t c, uint64_t d)
{
    return (vector){{a, b, c, d}};
}

static inline vector vector_and(vector a, vector b)
{
    for (int i = 0; i < WORDS; i++)
        a.word[i] &= b.word[i];
    return a;
}

static inline vector vector_or(vector a, vector b)
{
    for (int i = 0; i < WORDS; i++)
        a.word[i] |= b.word[i];
    return a;
}

static inline vector vector_xor(vector a, vector b)
{
    for (int i = 0; i < WORDS; i++)
        a.word[i] ^= b.word[i];
    return a;
}

static inline vector vector_without(vector a, vector b)
{
    for (int i = 0; i < WORDS; i++)
        a.word[i] &= ~b.word[i];
    return a;
}

static inline vector vector_add(vector a, vector b)
{
    for (int i = 0; i < WORDS; i++)
        a.word[i] += b.word[i];
    return a;
}

static inline vector vector_subtract(vector a, vector b)
{
    for (int i = 0; i < WORDS; i++)
        a.word[i] -= b.word[i];
    return a;
}

static inline vector vector_times(vector v, vector factor)
{
    for (int i = 0; i < WORDS; i++)
        v.word[i] *= factor.word[i];
    return v;
}

static inline vector vector_shift_up(vector v, int bits)
{
    for (int i = 0; i < WORDS; i++)
        v.word[i] <<= bits;
    return v;
}

static inline vector vector_shift_down(vector v, int bits)
{
    for (int i = 0; i < WORDS; i++)
        v.word[i] >>= bits;
    return v;
}

static inline vector vector_count_bits(vector v)
{
    for (int i = 0; i < WORDS; i++) {
        uint64_t x = v.word[i] - (v.word[i] >> 1 & 0x5555555555555555);
        x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
        v.word[i] = (x + (x >> 4)) & 0x0f0f0f0f0f0f0f0f;
    }
    return v;
}

static inline vector vector_add_counts(vector v)
{
    for (int i = 0; i < WORDS; i++) {
        uint64_t pairs = (v.word[i] & 0x00ff00ff00ff00ff) + (v.word[i] >> 8 & 0x00ff00ff00ff00ff);
        v.word[i] = pairs * 0x0001000100010001 >> 48;
    }
    return v;
}

/* The sum carries into a group's last bit, and the difference back. */
static inline vector vector_fill(vector v, int bits)
{
    uint64_t lasts = bits == 8    ? 0x8080808080808080
                     : bits == 16 ? 0x8000800080008000
                     : bits == 32 ? 0x8000000080000000
                                  : 0x8000000000000000;
    for (int i = 0; i < WORDS; i++) {
        uint64_t last = (((v.word[i] & ~lasts) + ~lasts) | v.word[i]) & lasts;
        v.word[i] = last | (last - (last >> (bits - 1)));
    }
    return v;
}

static inline uint64_t vector_sum(vector v)
{
    return v.word[0] + v.word[1] + v.word[2] + v.word[3];
}

static inline bool vector_differs(vector a, vector b)
{
    uint64_t difference = 0;
    for (int i = 0; i < WORDS; i++)
        difference |= a.word[i] ^ b.word[i];
    return difference != 0;
}

/* The product gathers the groups' last bits. */
static inline uint32_t vector_groups_differing(vector a, vector b, int bits)
{
    int groups = 64 / bits;
    uint64_t lasts = 0, gather = 0;
    for (int group = 0; group < groups; group++) {
        lasts = lasts >> 1 >> (bits - 1) | UINT64_C(1) << 63;
        gather |= UINT64_C(1) << group * (bits - 1);
    }
    vector filled = vector_fill(vector_xor(a, b), bits);
    uint32_t differing = 0;
    for (int i = 0; i < WORDS; i++)
        differing |= (uint32_t)((filled.word[i] & lasts) * gather >> (64 - groups)) << i * groups;
    return differing;
}

static inline vector vector_below(int bit)
{
    vector v;
    for (int i = 0; i < WORDS; i++, bit -= 64)
        v.word[i] = bit <= 0 ? 0 : bit >= 64 ? UINT64_MAX : (UINT64_C(1) << bit) - 1;
    return v;
}

static inline vector vector_places(int bit)
{
    return vector_subtract(vector_repeat((uint64_t)bit), (vector){{0, 64, 128, 192}});
}

static inline vector vector_bit_at(vector places)
{
    for (int i = 0; i < WORDS; i++)
        places.word[i] = (uint64_t)(places.word[i] < 64) << places.word[i] % 64;
    return places;
}

static inline vector vector_swap(vector v, int bits)
{
    if (bits == 128)
        return (vector){{v.word[2], v.word[3], v.word[0], v.word[1]}};
    if (bits == 64)
        return (vector){{v.word[1], v.word[0], v.word[3], v.word[2]}};
    uint64_t lower = UINT64_MAX / ((UINT64_C(1) << bits) + 1);
    for (int i = 0; i < WORDS; i++)
        v.word[i] = (v.word[i] & lower) << bits | (v.word[i] >> bits & lower);
    return v;
}

static inline vector vector_window(vector low, vector high, int bits)
{
    uint64_t both[2 * WORDS];
    vector_store(both, low);
    vector_store(both + WORDS, high);
    const uint64_t *from = both + bits / 64;
    for (int i = 0; i < WORDS; i++)
        low.word[i] = from[i] >> bits % 64 | from[i + 1] << 1 << (63 - bits % 64);
    return low;
}

typedef struct sampler {
    const uint16_t *files;
    int count;
} sampler;

static inline sampler sampler_for(const uint16_t *files, int count)
{
    return (sampler){files, count};
}

static inline uint16_t sample_row(const sampler *s, const uint64_t *row, int words)
{
    unsigned bits = 0;
    for (int i = 0; i < s->count; i++)
        bits |= (unsigned)(row[words > 1 ? s->files[i] / 64 : 0] >> s->files[i] % 64 & 1) << i;
    return (uint16_t)bits;
}

#define MORE_FORMS(FORM)
#include "solve/krk/kernel_plain_bits.h"
#include "solve/krk/kernel_table.h"

const solve_kernel *solve_portable_kernel(const set_shape *shape)
{
    return kernel_for(shape);
}

/* The kernels are written once, over a few vector primitives. A kernel's file first defines
 * `vector` and these:
 *
 *   load, load_words (at any word), store, of (four words), repeat (one word four times);
 *   and, or, xor, without, differs; sum: of the words;
 *   add, subtract, times (of 32 bits), shift_up, shift_down: on each 64-bit word;
 *   add_if_bit(v, n, bits, i): adds n to the words where `bits` has bit i;
 *   count_bits: in a form that can be added; add_counts: turns that into each word's count;
 *   groups_differing(a, b, n): a bit for each group of n bits, for n of 8, 16, 32 or 64;
 *   below(i): all bits before bit i, for any int i; places(i): i as each word counts it;
 *   bit_at(places): that bit alone;
 *   fill(v, n): fills each group of n bits that has one, for n of 8, 16, 32 or 64;
 *   swap(v, n): exchanges neighbouring groups of n bits, for a power of two n up to 128;
 *   window(low, high, n): the two end to end, from bit n on, for a multiple of 8 below 256.
 *
 * It also defines list_bits(bits, first, end), which appends `first` plus the place of each bit,
 * and may write a vector past those; and a `sampler` of up to 16 files, with sampler_for(files,
 * count) and sample_row(sampler, row, words), which has a bit for each of them.
 *
 * Every operation takes a `form`, and is compiled for each one that kernel_table.h lists. */
#ifndef MNTB_SOLVE_KRK_KERNEL_FORM_H
#define MNTB_SOLVE_KRK_KERNEL_FORM_H

#include "solve/krk/kernel.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

/* The sizes that loops run over. Where they are constants, the loops disappear. */
typedef struct form {
    const set_shape *shape;
    int lane_bits, vectors, words;
    int dense_bands; /* 0 unless sets are dense */
} form;

/* One word of a set's cuts, which are a constant if it is dense. */
INLINE uint64_t cuts_of(form f, const rook_set *set, int word)
{
    return f.dense_bands ? (UINT64_C(1) << f.dense_bands) - 1 : set->cuts[word];
}

INLINE int bands_of(form f)
{
    return f.dense_bands ? f.dense_bands : f.shape->bands;
}

INLINE size_t band_bytes(form f)
{
    return (size_t)f.vectors * VECTOR_BYTES;
}

INLINE vector load_part(const uint8_t *band, int part)
{
    return vector_load(band + (size_t)part * VECTOR_BYTES);
}

INLINE const uint8_t *first_run(form f, const rook_set *set)
{
    return (const uint8_t *)set + set_header_bytes(f.words);
}

/* Where a run before the first would be, so that every cut moves one run on. */
INLINE const uint8_t *before_runs(form f, const rook_set *set)
{
    return first_run(f, set) - band_bytes(f);
}

/* Moves `run` on if its set is cut at `band`. */
INLINE const uint8_t *run_at(form f, const uint8_t *run, uint64_t cuts, int band)
{
    return run + (cuts >> (band & 63) & 1) * band_bytes(f);
}

/* Bits are numbered through the whole board, lane after lane. */
INLINE int bit_of(form f, int file, int rank)
{
    return rank * f.lane_bits + file;
}

INLINE int first_bit(form f, int band, int part)
{
    return (band * f.vectors + part) * VECTOR_BITS;
}

INLINE int band_of_rank(form f, int rank)
{
    return f.vectors > 1 ? rank : (int)((unsigned)bit_of(f, 0, rank) / VECTOR_BITS);
}

INLINE vector bits_between(int from, int to)
{
    return vector_without(vector_below(to), vector_below(from));
}

INLINE vector choose(vector mask, vector inside, vector outside)
{
    return vector_or(vector_and(inside, mask), vector_without(outside, mask));
}

INLINE vector file_mask(form f, int file, int part)
{
    return load_part(f.shape->file_masks, file * f.vectors + part);
}

/* One word of the cuts that put a rank's band in a run of its own. */
INLINE uint64_t cuts_around(form f, int rank, int word)
{
    if (f.dense_bands)
        return cuts_of(f, NULL, word);
    int band = band_of_rank(f, rank) - 64 * word, left = f.shape->bands - 64 * word;
    if (f.words == 1)
        return UINT64_C(3) << band & UINT64_MAX >> (64 - left);
    uint64_t cuts = (unsigned)band < 64 ? UINT64_C(3) << band : band == -1;
    return left < 64 ? cuts & UINT64_MAX >> (64 - left) : cuts;
}

/* The cut before a last band that is partly off the board. */
INLINE uint64_t cut_at_end(form f, int word)
{
    return f.dense_bands || word != f.words - 1 ? 0 : f.shape->cut_at_end;
}

/* Counts the squares of runs, each as many times as it has bands. It starts as all zeros. */
typedef struct square_counter {
    vector last_band, in_last, count;
} square_counter;

INLINE void count_part(square_counter *c, vector part)
{
    c->in_last = vector_add(c->in_last, vector_count_bits(part));
}

/* Ends a run. */
INLINE void count_until(square_counter *c, int band)
{
    vector here = vector_repeat((uint32_t)band), bands = vector_subtract(here, c->last_band);
    c->count = vector_add(c->count, vector_times(vector_add_counts(c->in_last), bands));
    c->last_band = here;
    c->in_last = vector_repeat(0);
}

INLINE uint32_t count_at_end(square_counter *c, int bands)
{
    count_until(c, bands);
    return (uint32_t)vector_sum(c->count);
}

/* Takes a set's bands at rising cuts: joins equal runs, and counts. It stores every band and moves
 * on only past one that is new, so there is no branch to mispredict. */
typedef struct set_writer {
    uint8_t *end;
    uint64_t kept; /* of the present word's cuts */
    vector last[MAX_BAND_VECTORS];
    square_counter counter;
} set_writer;

INLINE void writer_begin(form f, rook_set *set, set_writer *w)
{
    w->end = (uint8_t *)set + set_header_bytes(f.words);
    w->kept = 0;
    w->counter = (square_counter){0};
    for (int part = 0; part < f.vectors; part++)
        w->last[part] = vector_repeat(0);
}

INLINE void writer_put(form f, set_writer *w, int band, const vector *parts)
{
    if (!f.dense_bands)
        count_until(&w->counter, band);
    bool is_new = band == 0 || f.dense_bands;
    for (int part = 0; part < f.vectors; part++) {
        vector_store(w->end + (size_t)part * VECTOR_BYTES, parts[part]);
        is_new |= vector_differs(parts[part], w->last[part]);
        w->last[part] = parts[part];
        count_part(&w->counter, parts[part]);
    }
    w->kept |= (uint64_t)is_new << (band & 63);
    w->end += is_new * band_bytes(f);
}

INLINE void writer_end_word(set_writer *w, rook_set *set, int word)
{
    set->cuts[word] = w->kept;
    w->kept = 0;
}

INLINE void writer_end(form f, set_writer *w, rook_set *set)
{
    set->count = count_at_end(&w->counter, f.dense_bands ? 1 : f.shape->bands);
    set->bytes = (uint32_t)(w->end - (uint8_t *)set);
}

#endif

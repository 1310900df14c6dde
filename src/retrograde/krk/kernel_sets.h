/* Set algebra, written once for all kernels. A kernel's file first defines `vector` and these:
 *
 *   load, store, repeat (one word four times), and, or, without, differs;
 *   add, subtract, times (of 32 bits), shift_down, count_bits: on each 64-bit word; sum: of the
 * words; below(i): all bits before bit i, for any int i; places(i): i as each word counts it;
 *   bit_at(places): that bit alone;
 *   swap(v, n): exchanges neighbouring groups of n bits, for a power of two n up to 128;
 *   window(low, high, n): the two end to end, from bit n on, for a multiple of 8 below 256. */
#ifndef MNTB_RETROGRADE_KRK_KERNEL_SETS_H
#define MNTB_RETROGRADE_KRK_KERNEL_SETS_H

#include "retrograde/krk/kernel.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

/* The sizes that loops run over. Where they are constants, the loops disappear. */
typedef struct form {
    int vectors, words;
    int dense_bands; /* 0 unless sets are dense */
} form;

/* Defines `name`, which calls `body(form, shape, kings, input, out)` with as much of the form
 * constant as the board allows. Each form has a function, and so the registers, to itself. */
#define DEFINE_FOR_FORM(name, body, input_type, ...)                                               \
    static __attribute__((noinline)) void name(const set_shape *shape, king_pair kings,            \
                                               input_type input, rook_set *out)                    \
    {                                                                                              \
        body((form){__VA_ARGS__}, shape, kings, input, out);                                       \
    }
#define DEFINE_SPECIALISED(name, body, input_type)                                                 \
    DEFINE_FOR_FORM(name##_dense_1, body, input_type, 1, 1, 1)                                     \
    DEFINE_FOR_FORM(name##_dense_2, body, input_type, 1, 1, 2)                                     \
    DEFINE_FOR_FORM(name##_dense_3, body, input_type, 1, 1, 3)                                     \
    DEFINE_FOR_FORM(name##_dense_4, body, input_type, 1, 1, 4)                                     \
    DEFINE_FOR_FORM(name##_small, body, input_type, 1, 1, 0)                                       \
    DEFINE_FOR_FORM(name##_long, body, input_type, 1, shape->cut_words, 0)                         \
    DEFINE_FOR_FORM(name##_wide, body, input_type, shape->band_vectors, shape->cut_words, 0)       \
    static void name(const set_shape *shape, king_pair kings, input_type input, rook_set *out)     \
    {                                                                                              \
        static void (*const dense[MAX_DENSE_BANDS])(const set_shape *, king_pair, input_type,      \
                                                    rook_set *) = {                                \
            name##_dense_1, name##_dense_2, name##_dense_3, name##_dense_4};                       \
        (shape->dense              ? dense[shape->bands - 1]                                       \
         : shape->band_vectors > 1 ? name##_wide                                                   \
         : shape->cut_words > 1    ? name##_long                                                   \
                                   : name##_small)(shape, kings, input, out);                         \
    }

INLINE form form_of(const set_shape *shape)
{
    return (form){shape->band_vectors, shape->cut_words, shape->dense ? shape->bands : 0};
}

/* One word of a set's cuts, which are a constant if it is dense. */
INLINE uint64_t cuts_of(form f, const rook_set *set, int word)
{
    return f.dense_bands ? (UINT64_C(1) << f.dense_bands) - 1 : set->cuts[word];
}

INLINE int bands_of(form f, const set_shape *shape)
{
    return f.dense_bands ? f.dense_bands : shape->bands;
}

INLINE size_t band_bytes(form f)
{
    return (size_t)f.vectors * VECTOR_BYTES;
}

INLINE vector load_part(const uint8_t *band, int part)
{
    return vector_load(band + (size_t)part * VECTOR_BYTES);
}

/* Where a run before the first would be, so that a count of cuts is an index. */
INLINE const uint8_t *before_runs(form f, const rook_set *set)
{
    return (const uint8_t *)set + set_header_bytes(f.words) - band_bytes(f);
}

/* Bits are numbered through the whole board, lane after lane. */
INLINE int bit_of(const set_shape *shape, int file, int rank)
{
    return (rank << shape->lane_shift) + file;
}

INLINE int first_bit(form f, int band, int part)
{
    return (band * f.vectors + part) * VECTOR_BITS;
}

INLINE vector bits_between(int from, int to)
{
    return vector_without(vector_below(to), vector_below(from));
}

INLINE vector file_mask(form f, const set_shape *shape, int file, int part)
{
    return load_part(shape->file_masks + (size_t)file * band_bytes(f), part);
}

INLINE vector board_mask(form f, const set_shape *shape, int band, int part)
{
    int end = bit_of(shape, 0, shape->board.ranks) - first_bit(f, band, part);
    return vector_and(file_mask(f, shape, shape->board.files, part), vector_below(end));
}

/* One word of the cuts that put a rank's band in a run of its own. */
INLINE uint64_t cuts_around(form f, const set_shape *shape, int rank, int word)
{
    if (f.dense_bands)
        return cuts_of(f, NULL, word);
    int band = (rank >> shape->band_shift) - 64 * word, left = shape->bands - 64 * word;
    if (f.words == 1)
        return UINT64_C(3) << band & UINT64_MAX >> (64 - left);
    uint64_t cuts = (unsigned)band < 64 ? UINT64_C(3) << band : band == -1;
    return left < 64 ? cuts & UINT64_MAX >> (64 - left) : cuts;
}

INLINE uint64_t cuts_around_kings(form f, const set_shape *shape, king_pair kings, int word)
{
    return cuts_around(f, shape, kings.white.rank, word) |
           cuts_around(f, shape, kings.black.rank, word);
}

/* The cut before a last band that is partly off the board. */
INLINE uint64_t cut_at_end(form f, const set_shape *shape, int word)
{
    bool partial = !f.dense_bands && shape->bands << shape->band_shift != shape->board.ranks;
    return (uint64_t)(partial && word == f.words - 1) << ((shape->bands - 1) & 63);
}

INLINE uint8_t *first_run(form f, rook_set *set)
{
    return (uint8_t *)set + set_header_bytes(f.words);
}

INLINE uint8_t *store_next(uint8_t *end, vector v)
{
    vector_store(end, v);
    return end + VECTOR_BYTES;
}

/* Takes a set's bands at rising cuts, with the kings' bands in runs of their own: clears the kings'
 * squares, joins equal runs, and counts. It stores every band and moves on only past one that is
 * new, so there is no branch to mispredict. */
typedef struct set_writer {
    uint8_t *end;
    uint64_t kept; /* of the present word's cuts */
    vector white_bit, black_bit;
    vector last[MAX_BAND_VECTORS], last_band, in_last, count;
} set_writer;

INLINE void writer_begin(form f, const set_shape *shape, king_pair kings, rook_set *set,
                         set_writer *w)
{
    set->white_king = kings.white;
    w->end = first_run(f, set);
    w->kept = 0;
    w->white_bit = vector_places(bit_of(shape, kings.white.file, kings.white.rank));
    w->black_bit = vector_places(bit_of(shape, kings.black.file, kings.black.rank));
    w->last_band = w->in_last = w->count = vector_repeat(0);
    for (int part = 0; part < f.vectors; part++)
        w->last[part] = vector_repeat(0);
}

INLINE void writer_count_until(set_writer *w, vector band)
{
    w->count = vector_add(w->count, vector_times(w->in_last, vector_subtract(band, w->last_band)));
    w->last_band = band;
    w->in_last = vector_repeat(0);
}

INLINE void writer_put(form f, set_writer *w, int band, const vector *parts)
{
    vector here = vector_repeat((uint64_t)band);
    writer_count_until(w, here);
    bool is_new = band == 0 || f.dense_bands;
    for (int part = 0; part < f.vectors; part++) {
        vector first = vector_add(vector_times(here, vector_repeat((uint64_t)first_bit(f, 1, 0))),
                                  vector_repeat((uint64_t)first_bit(f, 0, part)));
        vector taken = vector_or(vector_bit_at(vector_subtract(w->white_bit, first)),
                                 vector_bit_at(vector_subtract(w->black_bit, first)));
        vector squares = vector_without(parts[part], taken);
        vector_store(w->end + (size_t)part * VECTOR_BYTES, squares);
        is_new |= vector_differs(squares, w->last[part]);
        w->last[part] = squares;
        w->in_last = vector_add(w->in_last, vector_count_bits(squares));
    }
    w->kept |= (uint64_t)is_new << (band & 63);
    w->end += is_new * band_bytes(f);
}

INLINE void writer_end_word(set_writer *w, rook_set *set, int word)
{
    set->cuts[word] = w->kept;
    w->kept = 0;
}

INLINE void writer_end(form f, const set_shape *shape, set_writer *w, rook_set *set)
{
    writer_count_until(w, vector_repeat((uint64_t)bands_of(f, shape)));
    set->count = (uint32_t)vector_sum(w->count);
    set->bytes = (uint32_t)(w->end - (uint8_t *)set);
}

INLINE const uint8_t *run_at(form f, const uint8_t *before, uint64_t cuts_so_far)
{
    return before + (size_t)__builtin_popcountll(cuts_so_far) * band_bytes(f);
}

typedef enum operation {
    INTERSECTION,
    UNION
} operation;

INLINE void combine(form f, const set_shape *shape, king_pair kings, operation op,
                    const rook_set *const *sets, int count, rook_set *out)
{
    const uint8_t *before[MNTB_KING_STEPS + 2];
#pragma GCC unroll 10
    for (int i = 0; i < count; i++)
        before[i] = before_runs(f, sets[i]);
    set_writer writer;
    writer_begin(f, shape, kings, out, &writer);
    vector parts[MAX_BAND_VECTORS];
    for (int word = 0; word < f.words; word++) {
        uint64_t cuts = cuts_around_kings(f, shape, kings, word), own_cuts[MNTB_KING_STEPS + 2];
#pragma GCC unroll 10
        for (int i = 0; i < count; i++)
            cuts |= own_cuts[i] = cuts_of(f, sets[i], word);
        for (; cuts; cuts &= cuts - 1) {
            uint64_t so_far = cuts ^ (cuts - 1);
            for (int part = 0; part < f.vectors; part++) {
                vector result = vector_repeat(op == UNION ? 0 : UINT64_MAX);
#pragma GCC unroll 10
                for (int i = 0; i < count; i++) {
                    /* Reading a lone word of cuts again is cheaper than spilling it. */
                    const rook_set *set = (const rook_set *)before[i];
                    uint64_t own =
                        f.words == 1 && f.vectors == 1 ? cuts_of(f, set, 0) : own_cuts[i];
                    vector next = load_part(run_at(f, before[i], own & so_far), part);
                    result = op == UNION ? vector_or(result, next) : vector_and(result, next);
                }
                parts[part] = result;
            }
            writer_put(f, &writer, 64 * word + __builtin_ctzll(cuts), parts);
        }
        writer_end_word(&writer, out, word);
#pragma GCC unroll 10
        for (int i = 0; i < count; i++)
            before[i] = run_at(f, before[i], own_cuts[i]);
    }
    writer_end(f, shape, &writer, out);
}

INLINE void write_intersection(form f, const set_shape *shape, king_pair kings,
                               const rook_set *const *sets, rook_set *out)
{
    combine(f, shape, kings, INTERSECTION, sets, MNTB_KING_STEPS, out);
}

INLINE void write_union(form f, const set_shape *shape, king_pair kings,
                        const rook_set *const *sets, rook_set *out)
{
    combine(f, shape, kings, UNION, sets, MNTB_KING_STEPS + 2, out);
}

DEFINE_SPECIALISED(intersect, write_intersection, const rook_set *const *)
DEFINE_SPECIALISED(unite, write_union, const rook_set *const *)

static void complement(const set_shape *shape, king_pair kings, const rook_set *set, rook_set *out)
{
    form f = form_of(shape);
    const uint8_t *run = before_runs(f, set);
    set_writer writer;
    writer_begin(f, shape, kings, out, &writer);
    vector parts[MAX_BAND_VECTORS];
    for (int word = 0; word < f.words; word++) {
        uint64_t cuts =
            set->cuts[word] | cuts_around_kings(f, shape, kings, word) | cut_at_end(f, shape, word);
        for (; cuts; cuts &= cuts - 1) {
            int band = 64 * word + __builtin_ctzll(cuts);
            run = run_at(f, run, set->cuts[word] & cuts & -cuts);
            for (int part = 0; part < f.vectors; part++)
                parts[part] =
                    vector_without(board_mask(f, shape, band, part), load_part(run, part));
            writer_put(f, &writer, band, parts);
        }
        writer_end_word(&writer, out, word);
    }
    writer_end(f, shape, &writer, out);
}

#endif

/* Set algebra, written once for all kernels. A kernel's file first defines `vector` and these:
 *
 *   load, store, repeat (one word four times), and, or, without, differs;
 *   add, subtract, times, shift_down, count_bits: on each 64-bit word; sum: of the words;
 *   bit(i), below(i): bit i alone, and all bits before it, for any int i;
 *   swap(v, n): exchanges neighbouring groups of n bits, for a power of two n up to 128. */
#ifndef MNTB_SOLVE_KERNEL_SETS_H
#define MNTB_SOLVE_KERNEL_SETS_H

#include "solve/kernel.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

/* The sizes that loops run over. Where they are constants, the loops disappear. */
typedef struct form {
    int vectors, words;
} form;

/* Calls `body(form, shape, ...)` with as much of the form constant as the board allows. */
#define SPECIALISE(body, shape, ...)                                                               \
    ((shape)->band_vectors > 1                                                                     \
         ? body((form){(shape)->band_vectors, (shape)->cut_words}, shape, __VA_ARGS__)             \
     : (shape)->cut_words > 1 ? body((form){1, (shape)->cut_words}, shape, __VA_ARGS__)            \
                              : body((form){1, 1}, shape, __VA_ARGS__))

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
    bool partial = shape->bands << shape->band_shift != shape->board.ranks;
    return (uint64_t)(partial && word == f.words - 1) << ((shape->bands - 1) & 63);
}

/* Takes bands in rising order; clears the kings' squares, joins equal runs, and counts. */
typedef struct set_writer {
    rook_set *set;
    uint8_t *end;
    uint64_t cuts;
    int white_bit, black_bit, last_band;
    vector last[MAX_BAND_VECTORS], last_count, count;
} set_writer;

INLINE void writer_start(form f, const set_shape *shape, king_pair kings, rook_set *out,
                         set_writer *writer)
{
    out->white_king = kings.white;
    writer->set = out;
    writer->end = (uint8_t *)out + set_header_bytes(f.words);
    writer->cuts = 0;
    writer->white_bit = bit_of(shape, kings.white.file, kings.white.rank);
    writer->black_bit = bit_of(shape, kings.black.file, kings.black.rank);
    writer->last_band = 0;
    writer->last_count = writer->count = vector_repeat(0);
    for (int part = 0; part < f.vectors; part++)
        writer->last[part] = vector_repeat(0);
}

INLINE void writer_count_up_to(set_writer *writer, int band)
{
    vector in_run = vector_times(writer->last_count, (uint32_t)(band - writer->last_band));
    writer->count = vector_add(writer->count, in_run);
    writer->last_band = band;
    writer->last_count = vector_repeat(0);
}

/* Always stores, and moves on only past a band that is new: there is no branch to mispredict. */
INLINE void writer_add(form f, set_writer *writer, int band, const vector *parts)
{
    writer_count_up_to(writer, band);
    bool is_new = band == 0;
    for (int part = 0; part < f.vectors; part++) {
        int first = first_bit(f, band, part);
        vector kings =
            vector_or(vector_bit(writer->white_bit - first), vector_bit(writer->black_bit - first));
        vector squares = vector_without(parts[part], kings);
        vector_store(writer->end + (size_t)part * VECTOR_BYTES, squares);
        is_new |= vector_differs(squares, writer->last[part]);
        writer->last[part] = squares;
        writer->last_count = vector_add(writer->last_count, vector_count_bits(squares));
    }
    writer->cuts |= (uint64_t)is_new << (band & 63);
    writer->end += is_new * band_bytes(f);
}

INLINE void writer_end_word(set_writer *writer, int word)
{
    writer->set->cuts[word] = writer->cuts;
    writer->cuts = 0;
}

INLINE void writer_finish(const set_shape *shape, set_writer *writer)
{
    writer_count_up_to(writer, shape->bands);
    writer->set->count = (uint32_t)vector_sum(writer->count);
    writer->set->bytes = (uint32_t)(writer->end - (uint8_t *)writer->set);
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
    writer_start(f, shape, kings, out, &writer);

    for (int word = 0; word < f.words; word++) {
        uint64_t own_cuts[MNTB_KING_STEPS + 2], cuts = cuts_around_kings(f, shape, kings, word);
#pragma GCC unroll 10
        for (int i = 0; i < count; i++)
            cuts |= own_cuts[i] = sets[i]->cuts[word];
        for (; cuts; cuts &= cuts - 1) {
            uint64_t so_far = cuts ^ (cuts - 1);
            vector parts[MAX_BAND_VECTORS];
            for (int part = 0; part < f.vectors; part++) {
                vector result = load_part(run_at(f, before[0], own_cuts[0] & so_far), part);
#pragma GCC unroll 10
                for (int i = 1; i < count; i++) {
                    vector next = load_part(run_at(f, before[i], own_cuts[i] & so_far), part);
                    result = op == UNION ? vector_or(result, next) : vector_and(result, next);
                }
                parts[part] = result;
            }
            writer_add(f, &writer, 64 * word + __builtin_ctzll(cuts), parts);
        }
        writer_end_word(&writer, word);
#pragma GCC unroll 10
        for (int i = 0; i < count; i++)
            before[i] = run_at(f, before[i], own_cuts[i]);
    }
    writer_finish(shape, &writer);
}

static void intersect(const set_shape *shape, king_pair kings,
                      const rook_set *const sets[MNTB_KING_STEPS], rook_set *out)
{
    SPECIALISE(combine, shape, kings, INTERSECTION, sets, MNTB_KING_STEPS, out);
}

static void unite(const set_shape *shape, king_pair kings,
                  const rook_set *const sets[MNTB_KING_STEPS + 2], rook_set *out)
{
    SPECIALISE(combine, shape, kings, UNION, sets, MNTB_KING_STEPS + 2, out);
}

static void complement(const set_shape *shape, king_pair kings, const rook_set *set, rook_set *out)
{
    form f = {shape->band_vectors, shape->cut_words};
    const uint8_t *run = before_runs(f, set);
    set_writer writer = {0};
    writer_start(f, shape, kings, out, &writer);
    for (int word = 0; word < f.words; word++) {
        uint64_t cuts =
            set->cuts[word] | cuts_around_kings(f, shape, kings, word) | cut_at_end(f, shape, word);
        for (; cuts; cuts &= cuts - 1) {
            int band = 64 * word + __builtin_ctzll(cuts);
            run = run_at(f, run, set->cuts[word] & cuts & -cuts);
            vector parts[MAX_BAND_VECTORS];
            for (int part = 0; part < f.vectors; part++)
                parts[part] =
                    vector_without(board_mask(f, shape, band, part), load_part(run, part));
            writer_add(f, &writer, band, parts);
        }
        writer_end_word(&writer, word);
    }
    writer_finish(shape, &writer);
}

/* Swapping groups of every size below a lane's reverses each lane. */
static void mirror_files(const set_shape *shape, const rook_set *set, rook_set *out)
{
    memcpy(out, set, shape->header_bytes);
    for (size_t offset = shape->header_bytes; offset < set->bytes; offset += VECTOR_BYTES) {
        vector band = vector_load((const uint8_t *)set + offset);
#pragma GCC unroll 6
        for (int bits = 1; bits < 64; bits *= 2)
            if (bits < shape->lane_bits)
                band = vector_swap(band, bits);
        vector_store((uint8_t *)out + offset,
                     vector_shift_down(band, shape->lane_bits - shape->board.files));
    }
}

#endif

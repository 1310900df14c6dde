/* Checks, complements and intersections of sets, written once for all kernels (see kernel_form.h).
 * A result is computed only at the bands where some input starts a run, since it is constant
 * between. */
#ifndef MNTB_SOLVE_KRK_KERNEL_SETS_H
#define MNTB_SOLVE_KRK_KERNEL_SETS_H

#include "solve/krk/kernel_form.h"

INLINE uint64_t cuts_around_kings(form f, king_pair kings, int word)
{
    return cuts_around(f, kings.white.rank, word) | cuts_around(f, kings.black.rank, word);
}

/* Keeps the squares of a band that are on the board and hold no king. */
INLINE void keep_vacant(form f, king_pair kings, int band, vector *parts)
{
    for (int part = 0; part < f.vectors; part++) {
        vector first = vector_repeat((uint32_t)first_bit(f, band, part));
        vector white = vector_places(bit_of(f, kings.white.file, kings.white.rank));
        vector black = vector_places(bit_of(f, kings.black.file, kings.black.rank));
        vector taken = vector_or(vector_bit_at(vector_subtract(white, first)),
                                 vector_bit_at(vector_subtract(black, first)));
        parts[part] = vector_and(vector_without(parts[part], taken),
                                 load_part(f.shape->board_mask, band * f.vectors + part));
    }
}

/* Follows the runs of one set for each king step, with their addresses four to a vector. */
typedef struct step_reader {
    const rook_set *const *sets;
    vector runs[2], cuts[2];
} step_reader;

INLINE void reader_begin(form f, const rook_set *const *sets, step_reader *r)
{
    vector before = vector_repeat(set_header_bytes(f.words) - band_bytes(f));
    r->sets = sets;
    for (int half = 0; half < 2; half++, sets += 4)
        r->runs[half] = vector_add(before, vector_of((uintptr_t)sets[0], (uintptr_t)sets[1],
                                                     (uintptr_t)sets[2], (uintptr_t)sets[3]));
}

/* Returns one word of all the sets' cuts. */
INLINE uint64_t reader_begin_word(form f, step_reader *r, int word)
{
    uint64_t cuts[MNTB_KING_STEPS], all = 0;
#pragma GCC unroll 8
    for (int i = 0; i < MNTB_KING_STEPS; i++)
        all |= cuts[i] = cuts_of(f, r->sets[i], word);
    r->cuts[0] = vector_of(cuts[0], cuts[1], cuts[2], cuts[3]);
    r->cuts[1] = vector_of(cuts[4], cuts[5], cuts[6], cuts[7]);
    return all;
}

typedef enum operation {
    INTERSECTION,
    UNION
} operation;

/* Combines `parts` with the sets' bands. Call it for every cut in turn. */
INLINE void reader_combine(form f, step_reader *r, int band, operation op, vector *parts)
{
    _Alignas(VECTOR_BYTES) uint64_t runs[MNTB_KING_STEPS];
    for (size_t half = 0; half < (f.dense_bands ? 0 : 2); half++) {
        r->runs[half] = vector_add_if_bit(r->runs[half], vector_repeat(band_bytes(f)),
                                          r->cuts[half], f.words == 1 ? band : band & 63);
        vector_store(runs + 4 * half, r->runs[half]);
    }
    /* Loading the addresses is faster than taking them out of registers, as compilers would. */
    const volatile uint64_t *addresses = runs;
#pragma GCC unroll 8
    for (int i = 0; i < MNTB_KING_STEPS; i++) {
        /* NOLINTBEGIN(performance-no-int-to-ptr) */
        const uint8_t *run = f.dense_bands ? first_run(f, r->sets[i]) + (size_t)band * band_bytes(f)
                                           : (const uint8_t *)(uintptr_t)addresses[i];
        /* NOLINTEND(performance-no-int-to-ptr) */
        for (int part = 0; part < f.vectors; part++)
            parts[part] = (op == UNION ? vector_or : vector_and)(parts[part], load_part(run, part));
    }
}

/* If one of the sets lacks White's king already, `vacant` can stand in for both kings' squares: it
 * is the board's mask without Black's. `has_vacant` is a constant. */
INLINE void write_intersection(form f, king_pair kings, const uint8_t *vacant, bool has_vacant,
                               const rook_set *const *sets, rook_set *out)
{
    step_reader reader;
    reader_begin(f, sets, &reader);
    set_writer writer;
    writer_begin(f, out, &writer);
    vector parts[MAX_BAND_VECTORS];
    for (int word = 0; word < f.words; word++) {
        uint64_t cuts = reader_begin_word(f, &reader, word) |
                        (has_vacant ? cuts_around(f, kings.black.rank, word)
                                    : cuts_around_kings(f, kings, word));
        for (; cuts; cuts &= cuts - 1) {
            int band = 64 * word + __builtin_ctzll(cuts);
            for (int part = 0; part < f.vectors; part++)
                parts[part] = has_vacant ? load_part(vacant, band * f.vectors + part)
                                         : vector_repeat(UINT64_MAX);
            reader_combine(f, &reader, band, INTERSECTION, parts);
            if (!has_vacant)
                keep_vacant(f, kings, band, parts);
            writer_put(f, &writer, band, parts);
        }
        writer_end_word(&writer, out, word);
    }
    writer_end(f, &writer, out);
}

INLINE void write_complement(form f, king_pair kings, const rook_set *set, rook_set *out)
{
    const uint8_t *run = before_runs(f, set);
    set_writer writer;
    writer_begin(f, out, &writer);
    vector parts[MAX_BAND_VECTORS];
    for (int word = 0; word < f.words; word++) {
        uint64_t cuts =
            cuts_of(f, set, word) | cuts_around_kings(f, kings, word) | cut_at_end(f, word);
        for (; cuts; cuts &= cuts - 1) {
            int band = 64 * word + __builtin_ctzll(cuts);
            run = run_at(f, run, cuts_of(f, set, word), band);
            for (int part = 0; part < f.vectors; part++)
                parts[part] = vector_without(vector_repeat(UINT64_MAX), load_part(run, part));
            keep_vacant(f, kings, band, parts);
            writer_put(f, &writer, band, parts);
        }
        writer_end_word(&writer, out, word);
    }
    writer_end(f, &writer, out);
}

INLINE uint32_t count_on_file(form f, const rook_set *set, int file)
{
    const uint8_t *run = first_run(f, set);
    square_counter counter = {0};
    for (int word = 0; word < f.words; word++)
        for (uint64_t cuts = cuts_of(f, set, word); cuts; cuts &= cuts - 1, run += band_bytes(f)) {
            count_until(&counter, 64 * word + __builtin_ctzll(cuts));
            for (int part = 0; part < f.vectors; part++)
                count_part(&counter, vector_and(load_part(run, part), file_mask(f, file, part)));
        }
    return count_at_end(&counter, bands_of(f));
}

#endif

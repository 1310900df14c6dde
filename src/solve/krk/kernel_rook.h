/* The rook's checks and moves on sets, written once for all kernels (see kernel_form.h). */
#ifndef MNTB_SOLVE_KRK_KERNEL_ROOK_H
#define MNTB_SOLVE_KRK_KERNEL_ROOK_H

#include "chess/krk.h"
#include "solve/krk/kernel_sets.h"

INLINE void write_checks(form f, king_pair kings, rook_set *out)
{
    mntb_square white = kings.white, black = kings.black;
    mntb_stretch ranks = mntb_stretch_in_sight(white.file == black.file, white.rank, black.rank,
                                               f.shape->board.ranks);
    mntb_stretch files = mntb_stretch_in_sight(white.rank == black.rank, white.file, black.file,
                                               f.shape->board.files);
    set_writer writer;
    writer_begin(f, out, &writer);
    vector parts[MAX_BAND_VECTORS];
    for (int word = 0; word < f.words; word++) {
        uint64_t cuts = (word == 0) | cuts_around_kings(f, kings, word) | cut_at_end(f, word);
        for (; cuts; cuts &= cuts - 1) {
            int band = 64 * word + __builtin_ctzll(cuts);
            for (int part = 0; part < f.vectors; part++) {
                int first = first_bit(f, band, part);
                vector along_file = vector_and(
                    file_mask(f, black.file, part),
                    bits_between(bit_of(f, 0, ranks.from) - first, bit_of(f, 0, ranks.to) - first));
                vector along_rank = bits_between(bit_of(f, files.from, black.rank) - first,
                                                 bit_of(f, files.to, black.rank) - first);
                parts[part] = vector_or(along_file, along_rank);
            }
            keep_vacant(f, kings, band, parts);
            writer_put(f, &writer, band, parts);
        }
        writer_end_word(&writer, out, word);
    }
    writer_end(f, &writer, out);
}

/* For each square: does its line hold a target, and does it hold two? */
typedef struct tally {
    vector one, two;
} tally;

INLINE tally tally_join(tally a, tally b)
{
    return (tally){vector_or(a.one, b.one),
                   vector_or(vector_or(a.two, b.two), vector_and(a.one, b.one))};
}

INLINE tally tally_fold(tally t, int bits)
{
    return tally_join(t, (tally){vector_swap(t.one, bits), vector_swap(t.two, bits)});
}

INLINE tally tally_within(tally t, vector mask)
{
    return (tally){vector_and(t.one, mask), vector_and(t.two, mask)};
}

INLINE tally tally_outside(tally t, vector mask)
{
    return (tally){vector_without(t.one, mask), vector_without(t.two, mask)};
}

/* The rook cannot pass, so a square that is its line's only target is no origin. */
INLINE vector tally_origins(tally t, vector targets)
{
    return vector_or(t.two, vector_without(t.one, targets));
}

/* The first and last bit of each lane, or of each word where lanes are longer. */
typedef struct lane_ends {
    vector first, last, inner;
    int shift;
} lane_ends;

INLINE lane_ends ends_of_lanes(form f)
{
    int shift = (f.lane_bits - 1) & 63;
    uint64_t last = f.shape->lane_starts << shift;
    return (lane_ends){vector_repeat(f.shape->lane_starts), vector_repeat(last),
                       vector_repeat(~last), shift};
}

/* Fills each lane that has a bit: the sum carries into its last bit, and the difference back. */
INLINE vector fill_lanes(const lane_ends *l, vector v)
{
    vector carried = vector_add(vector_and(v, l->inner), l->inner);
    vector last = vector_and(vector_or(carried, v), l->last);
    return vector_or(last, vector_subtract(last, vector_shift_down(last, l->shift)));
}

INLINE tally tally_ranks(form f, const lane_ends *l, const vector *targets)
{
    tally t = {vector_repeat(0), vector_repeat(0)};
    for (int part = 0; part < f.vectors; part++) {
        vector v = targets[part];
        vector after_first = vector_and(v, vector_subtract(vector_or(v, l->last), l->first));
        t = tally_join(t, (tally){fill_lanes(l, v), fill_lanes(l, after_first)});
    }
    if (f.lane_bits > 64)
        t = tally_fold(t, 64);
    if (f.lane_bits > 128)
        t = tally_fold(t, 128);
    return t;
}

INLINE tally fold_lanes(form f, tally t)
{
#pragma GCC unroll 5
    for (int bits = 128; bits >= 8; bits /= 2)
        if (bits >= f.lane_bits)
            t = tally_fold(t, bits);
    return t;
}

/* The files' tallies, as seen from before White's king and from after it. */
typedef struct file_tallies {
    tally before[MAX_BAND_VECTORS], after[MAX_BAND_VECTORS];
} file_tallies;

INLINE void tally_files(form f, mntb_square king, const rook_set *targets, const rook_set *cut_like,
                        file_tallies *files)
{
    for (int part = 0; part < f.vectors; part++) {
        tally before = {vector_repeat(0), vector_repeat(0)}, after = before;
        const uint8_t *run = before_runs(f, targets);
        for (int word = 0; word < f.words; word++) {
            uint64_t next_word = word + 1 < f.words ? cut_like->cuts[word + 1] : 0;
            uint64_t single = cuts_of(f, cut_like, word) >> 1 | next_word << 63;
            single |= (uint64_t)(word == f.words - 1) << ((bands_of(f) - 1) & 63);
            for (uint64_t cuts = cuts_of(f, cut_like, word); cuts; cuts &= cuts - 1) {
                run = run_at(f, run, cuts_of(f, targets, word), __builtin_ctzll(cuts));
                vector one = load_part(run, part);
                tally t = {one, vector_and(one, vector_repeat(single & cuts & -cuts ? 0 : ~0ULL))};
                int first = first_bit(f, 64 * word + __builtin_ctzll(cuts), part);
                vector early = vector_below(bit_of(f, king.file, king.rank) - first);
                before = tally_join(before, tally_within(t, early));
                after = tally_join(after, tally_outside(t, early));
            }
        }
        before = fold_lanes(f, before);
        after = fold_lanes(f, after);
        vector blocked = file_mask(f, king.file, part);
        files->before[part] = tally_join(before, tally_outside(after, blocked));
        files->after[part] = tally_join(after, tally_outside(before, blocked));
    }
}

/* Origins along ranks in the band of White's king, whose rank is two lines. */
INLINE void split_rank_origins(form f, const lane_ends *l, int king_bit, const vector *targets,
                               vector *origins)
{
    vector early[MAX_BAND_VECTORS], before[MAX_BAND_VECTORS], after[MAX_BAND_VECTORS];
    for (int part = 0; part < f.vectors; part++) {
        early[part] = vector_below(king_bit - part * VECTOR_BITS);
        before[part] = vector_and(targets[part], early[part]);
        after[part] = vector_without(targets[part], early[part]);
    }
    tally left = tally_ranks(f, l, before), right = tally_ranks(f, l, after);
    for (int part = 0; part < f.vectors; part++)
        origins[part] = vector_or(vector_and(tally_origins(left, targets[part]), early[part]),
                                  vector_without(tally_origins(right, targets[part]), early[part]));
}

/* As in kernel_union.h, only White's king needs to block. */
INLINE void write_rook_origins(form f, king_pair kings, const rook_set *targets, rook_set *out)
{
    mntb_square king = kings.white;
    for (int word = 0; word < f.words; word++)
        out->cuts[word] =
            cuts_of(f, targets, word) | cuts_around(f, king.rank, word) | cut_at_end(f, word);
    file_tallies files;
    tally_files(f, king, targets, out, &files);

    lane_ends l = ends_of_lanes(f);
    int king_bit = bit_of(f, king.file, king.rank);
    const uint8_t *run = before_runs(f, targets);
    uint8_t *end = (uint8_t *)out + set_header_bytes(f.words);
    for (int word = 0; word < f.words; word++)
        for (uint64_t cuts = cuts_of(f, out, word); cuts; cuts &= cuts - 1) {
            int band = 64 * word + __builtin_ctzll(cuts);
            run = run_at(f, run, cuts_of(f, targets, word), __builtin_ctzll(cuts));
            vector here[MAX_BAND_VECTORS], origins[MAX_BAND_VECTORS];
            for (int part = 0; part < f.vectors; part++)
                here[part] = load_part(run, part);
            if (band == band_of_rank(f, king.rank)) {
                split_rank_origins(f, &l, king_bit - first_bit(f, band, 0), here, origins);
            } else {
                tally ranks = tally_ranks(f, &l, here);
                for (int part = 0; part < f.vectors; part++)
                    origins[part] = tally_origins(ranks, here[part]);
            }
            for (int part = 0; part < f.vectors; part++, end += VECTOR_BYTES) {
                vector early = vector_below(king_bit - first_bit(f, band, part));
                vector along_files =
                    vector_or(vector_and(tally_origins(files.before[part], here[part]), early),
                              vector_without(tally_origins(files.after[part], here[part]), early));
                vector_store(end,
                             vector_and(vector_or(origins[part], along_files),
                                        load_part(f.shape->board_mask, band * f.vectors + part)));
            }
        }
}

#endif

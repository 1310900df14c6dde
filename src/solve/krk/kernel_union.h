/* White's moves into lost sets, in one pass over the bands: the union of the lost sets that his
 * king can step to, and of the files and ranks along which his rook can reach one (see
 * kernel_form.h). */
#ifndef MNTB_SOLVE_KRK_KERNEL_UNION_H
#define MNTB_SOLVE_KRK_KERNEL_UNION_H

#include "solve/krk/kernel_sets.h"

/* Fills each rank that has a square. */
INLINE vector fill_ranks(form f, const vector *parts)
{
    vector any = vector_repeat(0);
    for (int part = 0; part < f.vectors; part++)
        any = vector_or(any, parts[part]);
    if (!f.dense_bands && f.lane_bits > 64)
        any = vector_or(any, vector_swap(any, 64));
    if (!f.dense_bands && f.lane_bits > 128)
        any = vector_or(any, vector_swap(any, 128));
    return vector_fill(any, f.lane_bits < 64 ? f.lane_bits : 64);
}

INLINE vector fill_files(form f, vector band)
{
#pragma GCC unroll 5
    for (int bits = 128; bits >= 8; bits /= 2)
        if (bits >= f.lane_bits)
            band = vector_or(band, vector_swap(band, bits));
    return band;
}

/* White's king splits his file and his rank in two. So bands are of three kinds: before his, his
 * own, and after it. */
typedef struct band_kind {
    vector origins[MAX_BAND_VECTORS]; /* along the files, and in his band along the ranks too */
    vector king[MAX_BAND_VECTORS];
    vector is_his; /* all bits or none */
} band_kind;

/* Gathers the targets' files, as seen from below White's king and from above. */
INLINE void gather_files(form f, int king_bit, int king_rank, const rook_set *targets, int part,
                         vector *below, vector *above, vector *at_king)
{
    const uint8_t *run = before_runs(f, targets), *king_run = first_run(f, targets);
    int king_band = band_of_rank(f, king_rank);
    *below = *above = vector_repeat(0);
    for (int word = 0; word < f.words; word++) {
        uint64_t own = cuts_of(f, targets, word);
        for (uint64_t cuts = own | cuts_around(f, king_rank, word); cuts; cuts &= cuts - 1) {
            int band = 64 * word + __builtin_ctzll(cuts);
            run = run_at(f, run, own, band);
            king_run = band == king_band ? run : king_run;
            vector early = vector_below(king_bit - first_bit(f, band, part));
            *below = vector_or(*below, vector_and(load_part(run, part), early));
            *above = vector_or(*above, vector_without(load_part(run, part), early));
        }
    }
    *at_king = load_part(king_run, part);
}

INLINE void find_band_kinds(form f, mntb_square king, const rook_set *targets, band_kind kinds[3])
{
    int king_bit = bit_of(f, king.file, king.rank);
    vector early[MAX_BAND_VECTORS], left[MAX_BAND_VECTORS], right[MAX_BAND_VECTORS];
    for (int part = 0; part < f.vectors; part++) {
        vector below, above, at_king, blocked = file_mask(f, king.file, part);
        gather_files(f, king_bit, king.rank, targets, part, &below, &above, &at_king);
        below = fill_files(f, below);
        above = fill_files(f, above);
        kinds[0].origins[part] = vector_or(below, vector_without(above, blocked));
        kinds[2].origins[part] = vector_or(above, vector_without(below, blocked));
        int bit = king_bit - first_bit(f, band_of_rank(f, king.rank), part);
        early[part] = vector_below(bit);
        left[part] = vector_and(at_king, early[part]);
        right[part] = vector_without(at_king, early[part]);
        kinds[0].king[part] = kinds[2].king[part] = vector_repeat(0);
        kinds[1].king[part] = vector_bit_at(vector_places(bit));
    }
    for (int part = 0; part < f.vectors; part++)
        kinds[1].origins[part] =
            choose(early[part], vector_or(fill_ranks(f, left), kinds[0].origins[part]),
                   vector_or(fill_ranks(f, right), kinds[2].origins[part]));
    kinds[0].is_his = kinds[2].is_his = vector_repeat(0);
    kinds[1].is_his = vector_repeat(UINT64_MAX);
}

/* Only White's king needs to block. Any square from which the rook would have to pass Black's king
 * first gives check, and is in every won set from the start. */
INLINE bool write_union(form f, king_pair kings, const uint8_t *vacant, const rook_set *const *sets,
                        rook_set *out)
{
    band_kind kinds[3];
    find_band_kinds(f, kings.white, sets[ROOK_TARGETS], kinds);
    int king_band = band_of_rank(f, kings.white.rank);
    const uint8_t *won = before_runs(f, sets[WON_BEFORE]),
                  *targets = before_runs(f, sets[ROOK_TARGETS]);
    step_reader reader;
    reader_begin(f, sets, &reader);
    set_writer writer;
    writer_begin(f, out, &writer);
    vector parts[MAX_BAND_VECTORS], here[MAX_BAND_VECTORS], left_out = vector_repeat(0);
    for (int word = 0; word < f.words; word++) {
        uint64_t won_cuts = cuts_of(f, sets[WON_BEFORE], word),
                 target_cuts = cuts_of(f, sets[ROOK_TARGETS], word);
        uint64_t cuts = reader_begin_word(f, &reader, word) | won_cuts | target_cuts |
                        cuts_around_kings(f, kings, word) | cut_at_end(f, word);
        for (; cuts; cuts &= cuts - 1) {
            int band = 64 * word + __builtin_ctzll(cuts);
            won = run_at(f, won, won_cuts, band);
            targets = run_at(f, targets, target_cuts, band);
            for (int part = 0; part < f.vectors; part++) {
                parts[part] = load_part(won, part);
                here[part] = load_part(targets, part);
            }
            reader_combine(f, &reader, band, UNION, parts);
            const band_kind *kind = &kinds[(band >= king_band) + (band > king_band)];
            vector along_ranks = vector_without(fill_ranks(f, here), kind->is_his);
            for (int part = 0; part < f.vectors; part++) {
                left_out = vector_or(left_out, vector_without(here[part], parts[part]));
                vector origins =
                    vector_without(vector_or(along_ranks, kind->origins[part]), here[part]);
                parts[part] =
                    vector_and(vector_without(vector_or(parts[part], origins), kind->king[part]),
                               load_part(vacant, band * f.vectors + part));
            }
            writer_put(f, &writer, band, parts);
        }
        writer_end_word(&writer, out, word);
    }
    writer_end(f, &writer, out);
    return !vector_differs(left_out, vector_repeat(0));
}

#endif

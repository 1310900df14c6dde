/* From a set to a small matrix, written once for all kernels (see kernel_form.h). A set's runs lie
 * end to end, so the lane or the file before each is found by reading a little earlier. */
#ifndef MNTB_SOLVE_KRK_KERNEL_STAGE_H
#define MNTB_SOLVE_KRK_KERNEL_STAGE_H

#include "solve/krk/history.h"
#include "solve/krk/kernel_union.h"

INLINE int lanes_in_band(form f)
{
    return f.vectors > 1 ? 1 : VECTOR_BITS >> __builtin_ctz((unsigned)f.lane_bits);
}

/* The vector that starts so many bits before `bytes`: fewer than 64, or whole words. */
INLINE vector load_earlier(const uint8_t *bytes, int bits)
{
    if (bits >= 64)
        return vector_load_words(bytes - bits / 8);
    return vector_or(vector_shift_up(vector_load(bytes), bits),
                     vector_shift_down(vector_load_words(bytes - 8), 64 - bits));
}

/* A bit for each lane of a run that differs from the one before. */
INLINE uint32_t lanes_that_change(form f, const uint8_t *run)
{
    if (lanes_in_band(f) == 1)
        return 1;
    uint32_t groups = vector_groups_differing(vector_load(run), load_earlier(run, f.lane_bits),
                                              f.lane_bits < 64 ? f.lane_bits : 64);
    return f.lane_bits <= 64 ? groups : (uint32_t)((groups & 3) != 0) | (uint32_t)(groups > 3) << 1;
}

/* A lane's words. Those of a short one are its bits and the next lanes', in `room`. */
INLINE const uint64_t *lane_at(form f, const uint8_t *runs, size_t lane, uint64_t *room)
{
    size_t bit = lane * (size_t)f.lane_bits;
    const uint64_t *words = (const uint64_t *)runs + bit / 64;
    if (f.lane_bits >= 64)
        return words;
    *room = *words >> bit % 64;
    return room;
}

/* Whether a band's first lane differs from its last. It has several. */
static bool ends_differ(const uint8_t *run, int lane_bits)
{
    const uint64_t *first = (const uint64_t *)run, *last = first + VECTOR_BITS / 64 - 1;
    if (lane_bits > 64)
        return first[0] != last[-1] || first[1] != last[0];
    return (*first << (64 - lane_bits) ^ *last) >> (64 - lane_bits);
}

/* Where each row of equal ranks starts: on the board, and among the lanes of the set's runs. */
typedef struct row_starts {
    uint16_t *ranks, *lanes;
    int count;
} row_starts;

INLINE void add_rows(form f, uint32_t changes, int band, int run, row_starts *rows)
{
    int lanes = lanes_in_band(f);
    if (lanes > 4) {
        list_bits(changes, band * lanes, rows->ranks + rows->count);
        rows->count =
            (int)(list_bits(changes, run * lanes, rows->lanes + rows->count) - rows->lanes);
        return;
    }
#pragma GCC unroll 4
    for (int lane = 0; lane < lanes; lane++) {
        rows->ranks[rows->count] = (uint16_t)(band * lanes + lane);
        rows->lanes[rows->count] = (uint16_t)(run * lanes + lane);
        rows->count += (int)(changes >> lane & 1);
    }
}

/* Whether a band is on the board, and belongs to the run before it. */
INLINE bool repeats_at(form f, const rook_set *set, int band)
{
    int last = bands_of(f) - 1, safe = band < last ? band : last;
    return !f.dense_bands &&
           (band <= last) & ~(set->cuts[f.words > 1 ? safe / 64 : 0] >> safe % 64);
}

/* Also sets the bit, in any lane of `edges`, of each file that differs from the one before. */
INLINE void find_rows(form f, const rook_set *set, row_starts *rows, vector *edges)
{
    const uint8_t *run = first_run(f, set);
    for (int word = 0, number = 0; word < f.words; word++)
        for (uint64_t cuts = cuts_of(f, set, word); cuts; cuts &= cuts - 1) {
            int band = 64 * word + __builtin_ctzll(cuts);
            for (int part = 0; part < f.vectors; part++) {
                vector earlier = load_earlier(run + (size_t)part * VECTOR_BYTES, 1);
                edges[part] = vector_or(edges[part], vector_xor(load_part(run, part), earlier));
            }
            uint32_t changes = lanes_that_change(f, run) | (band == 0);
            add_rows(f, changes, band, number, rows);
            /* A band that is not all one row starts new ones each time that it repeats. */
            while (__builtin_expect((changes > 1) & repeats_at(f, set, ++band), false))
                add_rows(f, (changes & ~1U) | ends_differ(run, f.lane_bits), band, number, rows);
            run += band_bytes(f);
            number++;
        }
    rows->count -= rows->ranks[rows->count - 1] >= f.shape->board.ranks; /* past the board */
}

INLINE int list_columns(form f, const vector *edges, uint16_t *files)
{
    _Alignas(VECTOR_BYTES) uint64_t cuts[MAX_ROW_WORDS];
    vector_store(cuts, fill_files(f, edges[0]));
    for (int part = 1; part < f.vectors; part++)
        vector_store(cuts + part * VECTOR_BITS / 64, edges[part]);
    cuts[0] = (f.lane_bits < 64 ? cuts[0] & ((UINT64_C(1) << f.lane_bits) - 1) : cuts[0]) | 1;
    uint16_t *end = files;
    for (int word = 0; 64 * word < f.lane_bits; word++)
        end = list_bits(cuts[word], 64 * word, end);
    return (int)(end - files) - (end[-1] == f.shape->board.files);
}

INLINE void write_stage(form f, const rook_set *set, uint16_t *room, history_stage *stage)
{
    row_starts rows = {room, room + stage_room_words(f.shape) / 2, 0};
    vector edges[MAX_BAND_VECTORS] = {0};
    find_rows(f, set, &rows, edges);
    int columns = list_columns(f, edges, stage->words);
    stage->columns = (uint16_t)columns;
    stage->rows = (uint16_t)rows.count;

    uint16_t *ranks = stage->words + columns, *bits = ranks + rows.count;
    for (int first = 0; first < columns; first += STAGE_COLUMNS, bits += rows.count) {
        int left = columns - first < STAGE_COLUMNS ? columns - first : STAGE_COLUMNS;
        sampler samples = sampler_for(stage->words + first, left);
        for (int row = 0; row < rows.count; row++) {
            uint64_t word;
            const uint64_t *lane = lane_at(f, first_run(f, set), rows.lanes[row], &word);
            ranks[row] = rows.ranks[row];
            bits[row] = sample_row(&samples, lane, (f.lane_bits + 63) / 64) & ((1 << left) - 1);
        }
    }
}

#endif

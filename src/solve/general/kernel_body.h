/* The kernel, written once over vectors of any width. The file that includes this has defined
 * `vector`, the name KERNEL, and these primitives for its processor:
 *
 * - nonzero_lanes(vector): a bit for each word that is not zero;
 * - store_lanes(words, vector, lanes): stores those words side by side, and returns their number.
 *   It may write a whole vector;
 * - rotate(vector, bits) and transpose(vector[LANES]);
 * - set_values(values, bits, value) and find_values(values, value), on 64 values. */
#include "solve/general/kernel.h"

#include <string.h>

enum {
    LANES = sizeof(vector) / sizeof(uint64_t),
    UNIT_VECTORS = LINE_UNIT / LANES,
    MOST_VECTORS = LANES == 8 ? 8 : 4 /* that the registers can hold in `gather` */
};

/* Half words, since not every processor compares whole ones. */
typedef int32_t halves __attribute__((vector_size(sizeof(vector))));

static inline vector load(const uint64_t *words)
{
    vector loaded;
    memcpy(&loaded, words, sizeof loaded);
    return loaded;
}

static inline void store(uint64_t *words, vector value)
{
    memcpy(words, &value, sizeof value);
}

/* For each word of the vector that begins with word `first` of a line: all ones, unless it is the
 * word of this square. */
static inline vector other_than(size_t first, int32_t square)
{
    static const int32_t words[] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7};
    halves numbers;
    memcpy(&numbers, words, sizeof numbers);
    return (vector)(numbers + (int32_t)first != square);
}

/* ---- Moves ---- */

#define EACH_VECTOR _Pragma("GCC unroll 8") for (size_t v = 0; v < vectors; v++)

/* `vectors` is a constant, so that the sums stay in registers. */
static inline __attribute__((always_inline)) void
gather_vectors(uint64_t *reach, size_t first, size_t vectors, const line_sources *from)
{
    vector sums[MOST_VECTORS] = {{0}}, clear[MOST_VECTORS] = {{0}};
    for (size_t i = 0; i < from->plain_count; i++)
        EACH_VECTOR sums[v] |= load(from->plain[i] + first + v * LANES);
    for (size_t i = 0; i < from->leap_count; i++) {
        const uint64_t *words = from->own + first + from->leaps[i].offset;
        EACH_VECTOR sums[v] |=
            load(words + v * LANES) & load(from->leaps[i].mask + first + v * LANES);
    }
    for (size_t i = 0; i < from->king_count; i++) {
        king_source step = from->kings[i];
        EACH_VECTOR
        {
            vector words = load(step.words + first + v * LANES);
            sums[v] |= rotate(words, step.rotation) & step.mask;
        }
    }
    for (size_t i = 0; i < from->ride_count; i++) {
        ride_source move = from->rides[i];
        uint64_t restart = move.passed == NO_SQUARE ? ~UINT64_C(0) : 0;
        EACH_VECTOR
        {
            clear[v] = (clear[v] | restart) & other_than(first + v * LANES, move.passed);
            sums[v] |= load(move.words + first + v * LANES) & move.mask & clear[v];
        }
    }
    EACH_VECTOR store(reach + first + v * LANES, sums[v]);
}

static void gather(uint64_t *reach, size_t pitch, const line_sources *sources)
{
    size_t first = 0, most = (size_t)MOST_VECTORS * LANES;
    for (; first + most <= pitch; first += most)
        gather_vectors(reach, first, MOST_VECTORS, sources);
    if (UNIT_VECTORS < MOST_VECTORS / 2 && first + most / 2 <= pitch) {
        gather_vectors(reach, first, MOST_VECTORS / 2, sources);
        first += most / 2;
    }
    for (; first < pitch; first += LINE_UNIT)
        gather_vectors(reach, first, UNIT_VECTORS, sources);
}

/* The fast man rides along a line, which no vector can do. So eight lines are laid side by side in
 * a tile, where each of his squares is a cell, and one sweep along each ray carries the targets
 * backward over the empty squares. A queen then costs the same on any board. */
enum {
    CELL_VECTORS = TILE_LINES / LANES
};
typedef vector cell[CELL_VECTORS];

static inline void fill_tile(cell *tile, const uint64_t *const *lines, size_t pitch)
{
    for (size_t v = 0; v < CELL_VECTORS; v++)
        for (size_t square = 0; square < pitch; square += LANES) {
            vector block[LANES];
            for (size_t i = 0; i < LANES; i++)
                block[i] = load(lines[v * LANES + i] + square);
            transpose(block);
            for (size_t i = 0; i < LANES; i++)
                tile[square + i][v] = block[i];
        }
}

/* Leaves the tile empty. */
static inline void drain_tile(cell *tile, uint64_t *const *lines, size_t pitch)
{
    for (size_t v = 0; v < CELL_VECTORS; v++)
        for (size_t square = 0; square < pitch; square += LANES) {
            vector block[LANES];
            for (size_t i = 0; i < LANES; i++) {
                block[i] = tile[square + i][v];
                tile[square + i][v] = (vector){0};
            }
            transpose(block);
            for (size_t i = 0; i < LANES; i++) {
                uint64_t *words = lines[v * LANES + i] + square;
                store(words, load(words) | block[i]);
            }
        }
}

static inline void find_empty_squares(cell *empty, const ride_batch *batch, size_t pitch)
{
    for (size_t v = 0; v < CELL_VECTORS; v++)
        for (size_t first = 0; first < pitch; first += WORD_BITS) {
            vector king = (vector)(load(batch->layers + v * LANES) == first / WORD_BITS) & 1;
            for (size_t square = first; square < first + WORD_BITS && square < pitch; square++) {
                empty[square][v] = ~king;
                king += king;
            }
        }
    for (size_t line = 0; line < TILE_LINES; line++)
        for (size_t man = 0; man < batch->blocker_count; man++)
            memset((uint64_t *)empty[batch->blockers[line][man]] + line, 0, sizeof(uint64_t));
}

static void ride(const ride_batch *batch, size_t pitch, ray_list rays, uint64_t *tile)
{
    cell *targets = (cell *)tile, *empty = targets + pitch + 1, *reach = empty + pitch + 1;
    find_empty_squares(empty, batch, pitch);
    fill_tile(targets, batch->targets, pitch);
    cell ahead = {{0}};
    for (size_t i = 0; i < rays.length; i++)
        for (size_t v = 0, square = rays.squares[i]; v < CELL_VECTORS; v++) {
            reach[square][v] |= ahead[v];
            ahead[v] = targets[square][v] | (ahead[v] & empty[square][v]);
        }
    drain_tile(reach, batch->reach, pitch);
}

/* The middle man rides from line to line, so his sweep needs no tile. */
static inline __attribute__((always_inline)) void
sweep_vectors(const sweep_stop *stops, size_t count, size_t first, size_t vectors)
{
    vector ahead[MOST_VECTORS] = {{0}};
    for (const sweep_stop *stop = stops; stop < stops + count; stop++) {
        sweep_stop at = *stop;
        EACH_VECTOR
        {
            size_t i = first + v * LANES;
            store(at.reach + i, load(at.before + i) | ahead[v]);
            ahead[v] = load(at.targets + i) | (ahead[v] & at.open & other_than(i, at.square));
        }
    }
}

static void sweep(const sweep_stop *stops, size_t count, size_t pitch)
{
    size_t first = 0, most = (size_t)MOST_VECTORS * LANES;
    for (; first + most <= pitch; first += most)
        sweep_vectors(stops, count, first, MOST_VECTORS);
    for (; first < pitch; first += LINE_UNIT)
        sweep_vectors(stops, count, first, UNIT_VECTORS);
}

/* ---- Sets ---- */

static void find_apart(uint64_t *apart, const uint64_t *without, uint64_t vacant,
                       const int32_t squares[MOST_FIXED_MEN], size_t pitch)
{
    int32_t a = squares[0], b = squares[1], c = squares[2], d = squares[3];
    for (size_t i = 0; i < pitch; i += LANES)
        store(apart + i, load(without + i) & vacant & other_than(i, a) & other_than(i, b) &
                             other_than(i, c) & other_than(i, d));
}

static bool take(uint64_t *open, uint64_t *reach, const uint64_t *mask, bool invert, size_t pitch)
{
    uint64_t flip = invert ? ~UINT64_C(0) : 0;
    vector all = {0};
    for (size_t i = 0; i < pitch; i += LANES) {
        vector taken = load(open + i) & ((load(reach + i) & load(mask + i)) ^ flip);
        store(reach + i, taken);
        all |= taken;
    }
    if (!nonzero_lanes(all))
        return false;
    for (size_t i = 0; i < pitch; i += LANES)
        store(open + i, load(open + i) ^ load(reach + i));
    return true;
}

static size_t pack(const uint64_t *words, const uint64_t *mask, size_t count, packed_words *out)
{
    uint64_t present = 0;
    size_t kept = 0;
    for (size_t i = 0; i < count; i += LANES) {
        vector some = load(words + i) & load(mask + i);
        unsigned lanes = nonzero_lanes(some);
        present |= (uint64_t)lanes << i;
        kept += store_lanes(out->words + kept, some, lanes);
    }
    out->present = present;
    return kept;
}

/* ---- Values ---- */

static void fill(int16_t *values, size_t count, int16_t value)
{
    for (size_t i = 0; i < count; i++)
        values[i] = value;
}

static size_t paint(int16_t *values, size_t row_length, const packed_words *bits, int16_t value)
{
    const uint64_t *word = bits->words;
    for (uint64_t rows = bits->present; rows; rows &= rows - 1)
        set_values(values + (size_t)__builtin_ctzll(rows) * row_length, *word++, value);
    return (size_t)(word - bits->words);
}

static uint32_t count(const packed_words *bits, const uint8_t *marks)
{
    const uint64_t *word = bits->words;
    int total = 0;
    for (uint64_t rows = bits->present; rows; rows &= rows - 1)
        total += __builtin_popcountll(*word++) * (marks[__builtin_ctzll(rows)] == 1);
    return (uint32_t)total;
}

static size_t group(const int16_t *values, uint64_t squares, value_group *groups)
{
    size_t found = 0;
    for (; squares; squares ^= groups[found++].squares) {
        int16_t value = values[__builtin_ctzll(squares)];
        groups[found] = (value_group){find_values(values, value) & squares, value};
    }
    return found;
}

static void offer(int16_t *restrict best, const int16_t *restrict after, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int16_t merit = merit_of_move(after[i]);
        best[i] = (int16_t)(merit > best[i] ? merit : best[i]);
    }
}

static void settle(int16_t *best, size_t count, int16_t lag)
{
    for (size_t i = 0; i < count; i++)
        best[i] = value_of_merit(best[i], lag);
}

const general_kernel KERNEL = {gather, ride,  sweep, find_apart, take,  pack,
                               fill,   paint, count, group,      offer, settle};

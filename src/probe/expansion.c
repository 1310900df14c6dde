/* An expansion is filled a row at a time, from slices of the blocks. A row has one man on every
 * square: the one whose slices are cheapest, the rook in KRvK and otherwise Black's king. */
#define _DEFAULT_SOURCE /* madvise */
#include "probe/expansion.h"

#include "base/pages.h"
#include "probe/krk_rectangles.h"
#include "probe/slice_series.h"

#include <sys/mman.h>
#include <unistd.h>

/* The probe that triggers an expansion waits for all of it, so its size is limited. */
enum {
    MOST_POSITIONS = 1 << 25
};

static const mntb_ending *ending_of(const mntb_cached_table *table)
{
    return &table->table->contents.ending;
}

static int row_man(const mntb_cached_table *table)
{
    return table->is_krk ? 1 : ending_of(table)->material.white_men;
}

/* A pawn if there is one, since he has the fewest squares. */
static int anchor_of(const mntb_cached_table *table)
{
    mntb_material material = ending_of(table)->material;
    for (int man = 0; man < material.men; man++)
        if (material.kinds[man] == MNTB_PAWN)
            return man;
    return table->is_krk ? 2 : 0;
}

/* Fills in all but the values. Returns the number of positions, or 0 if they are too many. */
static uint32_t lay_out(const mntb_cached_table *table, const mntb_legality *legality,
                        mntb_expansion *expansion)
{
    const mntb_ending *ending = ending_of(table);
    mntb_board board = ending->board;
    int32_t area = mntb_area(board);
    *expansion = (mntb_expansion){.files = (uint32_t)board.files, .anchor = anchor_of(table)};
    uint64_t weight = (uint64_t)area, positions = 0;
    expansion->weights[row_man(table)] = 1;
    for (int man = 0; man < ending->material.men; man++)
        if (man != expansion->anchor && man != row_man(table)) {
            expansion->weights[man] = (uint32_t)weight;
            weight *= (uint64_t)area;
        }
    expansion->side_weight = (uint32_t)weight;
    unsigned symmetries = mntb_ending_symmetries(ending);
    for (int32_t index = 0; index < area; index++) {
        mntb_square square = mntb_square_of(board, index);
        int32_t home = index;
        for (unsigned rest = symmetries; rest; rest &= rest - 1) {
            mntb_symmetry symmetry = (mntb_symmetry)__builtin_ctz(rest);
            int32_t image = mntb_square_index(board, mntb_reflect(board, symmetry, square));
            expansion->images[symmetry][index] = (uint8_t)image;
            if (image < home) {
                home = image;
                expansion->symmetry[index] = (uint8_t)symmetry;
            }
        }
        if (!mntb_may_stand(legality, expansion->anchor, (unsigned)square.rank)) {
            expansion->symmetry[index] = MNTB_SYMMETRIES;
        } else if (home < index) {
            expansion->first[index] = expansion->first[home];
        } else {
            expansion->first[index] = (uint32_t)positions;
            positions += 2 * weight;
        }
    }
    return positions <= MOST_POSITIONS ? (uint32_t)positions : 0;
}

void mntb_reset_expansions_of(mntb_cached_table *table)
{
    mntb_free_expansions(table);
    const mntb_ending *ending = ending_of(table);
    double area = mntb_area(ending->board);
    double rows = 2.0 / __builtin_popcount(mntb_ending_symmetries(ending));
    for (int man = 1; man < ending->material.men; man++)
        rows *= area;
    /* Filling a row costs about ten probes of KRvK, or half a probe of another table. */
    bool may_fit = area <= MNTB_MAX_EXPANDED_SQUARES && rows * area <= 2.0 * MOST_POSITIONS;
    int reads = may_fit ? (int)(rows * (table->is_krk ? 10 : 0.5)) + 1 : 0;
    for (int form = 0; form < MNTB_FORMS; form++)
        atomic_store(&table->forms[form].reads_until_expansion, reads);
}

typedef struct filling {
    mntb_slice_series series;
    mntb_form form;
    mntb_expansion *expansion;
} filling;

static mntb_status read_row(mntb_slice_series *series, const mntb_stored_position *stored,
                            int32_t *row)
{
    mntb_cached_table *table = series->table;
    if (!table->is_krk)
        return mntb_next_slice(series, stored, row_man(table), row, NULL);
    mntb_krk kings = {mntb_square_of_point(stored->men[0]),
                      .black_king = mntb_square_of_point(stored->men[2])};
    return mntb_rook_slice(table, ending_of(table)->board, kings, stored->side_to_move, row, NULL);
}

static void put_distances(mntb_expansion *expansion, const int32_t *row, uint32_t first,
                          uint32_t area)
{
    uint8_t *restrict values = expansion->values + first;
    int32_t all_bits = 0;
    for (size_t square = 0; square < area; square++) {
        int32_t value = row[square] - MNTB_SLICE_ILLEGAL;
        all_bits |= value;
        values[square] = (uint8_t)(value <= UINT8_MAX ? value : 0);
    }
    expansion->is_complete &= all_bits <= UINT8_MAX;
}

/* A row need not start on a byte, so its bits are added to zeros. */
static void put_results(const filling *self, const int32_t *row, uint32_t first, uint32_t area)
{
    uint8_t fields[MNTB_MAX_EXPANDED_SQUARES + 8] = {0};
    uint8_t *restrict values = self->expansion->values + first / 4;
    int32_t last = self->series.table->last_in_time;
    for (size_t square = 0; square < area; square++) {
        int32_t held = row[square], decided = held <= last ? 1 + 2 * (held & 1) : 0;
        fields[first % 4 + square] = (uint8_t)(held >= 0                 ? decided
                                               : held == MNTB_SLICE_DRAW ? 2
                                                                         : 0);
    }
    for (size_t i = 0; 4 * i < first % 4 + area; i++)
        values[i] |= (uint8_t)(fields[4 * i] | fields[4 * i + 1] << 2 | fields[4 * i + 2] << 4 |
                               fields[4 * i + 3] << 6);
}

/* Moves to the next row as an odometer does. False when the men have gone all the way round. */
static bool next_row(const filling *self, mntb_stored_position *stored)
{
    const mntb_ending *ending = ending_of(self->series.table);
    for (int man = 0; man < ending->material.men; man++) {
        if (man == self->expansion->anchor || man == row_man(self->series.table))
            continue;
        mntb_square square = mntb_square_of_point(stored->men[man]);
        bool wraps = square.file + 1 == ending->board.files;
        square = mntb_square_at(wraps ? 0 : square.file + 1, square.rank + wraps);
        stored->men[man] = square.rank < ending->board.ranks ? mntb_point_of(square) : 0;
        if (stored->men[man])
            return true;
    }
    return (stored->side_to_move ^= 1) != MNTB_WHITE;
}

static bool fill(filling *self)
{
    mntb_expansion *expansion = self->expansion;
    mntb_board board = ending_of(self->series.table)->board;
    uint32_t area = (uint32_t)mntb_area(board), first = 0;
    expansion->is_complete = true;
    for (uint32_t home = 0; home < area; home++) {
        if (expansion->symmetry[home])
            continue;
        mntb_stored_position stored = {.side_to_move = MNTB_WHITE};
        stored.men[expansion->anchor] = mntb_point_of(mntb_square_of(board, (int32_t)home));
        do {
            int32_t row[MNTB_MAX_EXPANDED_SQUARES];
            if (read_row(&self->series, &stored, row))
                return false;
            if (self->form == MNTB_DISTANCES)
                put_distances(expansion, row, first, area);
            else
                put_results(self, row, first, area);
            first += area;
        } while (next_row(self, &stored));
    }
    return true;
}

/* Returns a replaced table's expansion to the system. It may still have readers, so the addresses
 * stay valid until the table is closed. They read as zeros, which send a reader to the blocks. */
static void give_back(mntb_cached_table *table, mntb_form form)
{
    size_t size = atomic_exchange(&table->forms[form].bytes, 0);
    if (!size)
        return;
    uint8_t *values = atomic_load(&table->forms[form].expansion)->values;
    size_t page = (size_t)sysconf(_SC_PAGESIZE), count = size - sizeof(mntb_expansion);
    size_t before_page = (0 - (uintptr_t)values) % page;
    if (count >= before_page + page)
        madvise(values + before_page, (count - before_page) / page * page, MADV_DONTNEED);
    mntb_cache_unreserve(table->cache, size);
}

bool mntb_expand(mntb_cached_table *table, const mntb_legality *legality, mntb_form form,
                 unsigned sixteenths)
{
    const mntb_expansion *present = mntb_expansion_of(table, form);
    if (present || mntb_area(ending_of(table)->board) > MNTB_MAX_EXPANDED_SQUARES)
        return present && present->is_complete;
    mntb_expansion plan;
    size_t positions = lay_out(table, legality, &plan);
    size_t size = sizeof plan + (form == MNTB_DISTANCES ? positions : (positions + 3) / 4);
    /* Results get whole huge pages, since a miss in the TLB costs as much as a probe. */
    if (size > MNTB_HUGE_PAGE / 2 && form == MNTB_RESULTS)
        size += (0 - size) % MNTB_HUGE_PAGE;
    if (!positions || !mntb_cache_reserve(table->cache, size, sixteenths))
        return false;
    mntb_expansion *expansion = mntb_allocate_pages(size), *none = NULL;
    if (expansion) {
        *expansion = plan;
        expansion->values = (uint8_t *)(expansion + 1);
        if (form == MNTB_RESULTS)
            memset(expansion->values, 0, size - sizeof plan);
    }
    filling work = {
        {legality, table, .restores = form == MNTB_DISTANCES && table->abridges}, form, expansion};
    bool is_filled = expansion && fill(&work);
    mntb_end_series(&work.series);
    if (!is_filled ||
        !atomic_compare_exchange_strong(&table->forms[form].expansion, &none, expansion)) {
        free(expansion);
        mntb_cache_unreserve(table->cache, size);
        return false;
    }
    atomic_store(&table->forms[form].bytes, size);
    if (atomic_load(&table->is_replaced))
        give_back(table, form);
    if (!table->is_krk)
        mntb_cache_drop(table->cache, table->slots, mntb_slot_count(table));
    return expansion->is_complete;
}

void mntb_retire_table(mntb_cached_table *table)
{
    atomic_store(&table->is_replaced, true);
    give_back(table, MNTB_DISTANCES);
    give_back(table, MNTB_RESULTS);
    mntb_cache_drop(table->cache, table->slots, mntb_slot_count(table));
}

/* ---- Slices ---- */

/* The anchor changes the symmetry as he moves, so the others' sum is made for each symmetry. */
static void slice_of_anchor(const mntb_expansion *expansion, const mntb_stored_position *stored,
                            int men, size_t area, int32_t *restrict values)
{
    uint32_t sums[MNTB_SYMMETRIES + 1] = {0};
    for (int man = 0; man < men; man++) {
        uint32_t square = mntb_expansion_square(expansion, stored->men[man]);
        for (int symmetry = 0; symmetry < MNTB_SYMMETRIES; symmetry++)
            sums[symmetry] += expansion->images[symmetry][square] * expansion->weights[man];
    }
    const uint8_t *held = expansion->values + (size_t)stored->side_to_move * expansion->side_weight;
#pragma GCC unroll 4
    for (size_t square = 0; square < area; square++)
        values[square] =
            held[expansion->first[square] + sums[expansion->symmetry[square]]] + MNTB_SLICE_ILLEGAL;
}

static void slice_of_other(const mntb_expansion *expansion, const mntb_stored_position *stored,
                           int men, int lifted, size_t area, int32_t *restrict values)
{
    uint32_t anchor = mntb_expansion_square(expansion, stored->men[expansion->anchor]);
    const uint8_t *images = expansion->images[expansion->symmetry[anchor]];
    size_t weight = expansion->weights[lifted];
    const uint8_t *held = expansion->values + mntb_expansion_index(expansion, stored, men) -
                          images[mntb_expansion_square(expansion, stored->men[lifted])] * weight;
    if (weight == 1 && !expansion->symmetry[anchor]) /* the compiler makes vectors of this */
        for (size_t square = 0; square < area; square++)
            values[square] = held[square] + MNTB_SLICE_ILLEGAL;
    else
#pragma GCC unroll 8
        for (size_t square = 0; square < area; square++)
            values[square] = held[images[square] * weight] + MNTB_SLICE_ILLEGAL;
}

bool mntb_expanded_slice(const mntb_cached_table *table, const mntb_stored_position *stored,
                         int lifted, int32_t *values)
{
    const mntb_expansion *expansion = mntb_expansion_of(table, MNTB_DISTANCES);
    if (!expansion || !expansion->is_complete)
        return false;
    size_t area = (size_t)mntb_area(ending_of(table)->board);
    int men = ending_of(table)->material.men;
    if (lifted == expansion->anchor)
        slice_of_anchor(expansion, stored, men, area, values);
    else
        slice_of_other(expansion, stored, men, lifted, area, values);
    /* If the table was replaced meanwhile, some of what was read may have been given back. */
    return !atomic_load(&table->is_replaced);
}

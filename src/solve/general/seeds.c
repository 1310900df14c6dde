#include "solve/general/seeds.h"

#include <string.h>

static void put_seed(const general_shape *shape, mntb_buffer *lists, size_t row, int32_t layer,
                     uint64_t bits, int value)
{
    if (value == MNTB_SLICE_ILLEGAL)
        return;
    mntb_buffer *list = &lists[layer >> shape->band_shift];
    seed *next = mntb_buffer_reserve(list, sizeof *next);
    if (!next)
        return;
    *next = (seed){bits, (uint32_t)((size_t)layer * shape->rows + row), value};
    list->size += sizeof *next;
}

void seeds_add(const general_shape *shape, mntb_buffer *lists, size_t row, int32_t black_king,
               int value)
{
    int32_t layer = black_king / WORD_BITS;
    put_seed(shape, lists, row, layer, square_bit(black_king, layer), value);
}

void seeds_add_row(general_worker *worker, mntb_buffer *lists, size_t row,
                   const int16_t *row_values)
{
    const general_shape *shape = worker->crew->shape;
    uint64_t *bits_by_ply = worker->bits_by_ply;
    for (int32_t layer = 0; layer < shape->layers; layer++) {
        const int16_t *values = row_values + (size_t)layer * WORD_BITS;
        int32_t squares = squares_in_layer(shape, layer);
        for (int32_t bit = 0; bit < squares; bit++)
            bits_by_ply[slot_of(values[bit])] |= UINT64_C(1) << bit;
        for (uint64_t left = ~UINT64_C(0) >> (WORD_BITS - squares); left;) {
            int value = values[__builtin_ctzll(left)];
            uint64_t *bits = &bits_by_ply[slot_of(value)];
            put_seed(shape, lists, row, layer, *bits, value);
            left &= ~*bits;
            *bits = 0;
        }
    }
}

seed_run seeds_all(const mntb_buffer *list)
{
    static const seed none;
    const seed *first = list->bytes ? (const seed *)list->bytes : &none;
    return (seed_run){first, first + list->size / sizeof *first};
}

/* A counting sort. */
void seeds_sort(general_worker *worker, mntb_buffer *list)
{
    int32_t greatest = MNTB_SLICE_DRAW;
    worker->spare.size = 0;
    seed *sorted = list->size ? mntb_buffer_reserve(&worker->spare, list->size) : NULL;
    if (list->failed || worker->spare.failed)
        worker_lacks_memory(worker);
    if (!sorted)
        return;

    uint64_t *places = worker->bits_by_ply;
    seed_run all = seeds_all(list);
    for (const seed *each = all.first; each < all.end; each++) {
        places[slot_of(each->value)]++;
        greatest = each->value > greatest ? each->value : greatest;
    }
    for (uint64_t slot = 0, before = 0; slot <= slot_of(greatest); slot++) {
        before += places[slot];
        places[slot] = before - places[slot];
    }
    for (const seed *each = all.first; each < all.end; each++)
        sorted[places[slot_of(each->value)]++] = *each;
    memset(places, 0, (slot_of(greatest) + 1) * sizeof *places);
    memcpy(list->bytes, sorted, list->size);
}

static const seed *first_from(seed_run run, int32_t value)
{
    while (run.first < run.end) {
        const seed *middle = run.first + (run.end - run.first) / 2;
        if (middle->value < value)
            run.first = middle + 1;
        else
            run.end = middle;
    }
    return run.first;
}

seed_run seeds_at(const mntb_buffer *sorted, int32_t value)
{
    seed_run run = seeds_all(sorted);
    run.first = first_from(run, value);
    run.end = first_from(run, value + 1);
    return run;
}

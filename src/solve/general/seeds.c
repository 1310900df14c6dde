#include "solve/general/seeds.h"

#include <string.h>

static uint32_t line_in_slab(const general_shape *shape, size_t stack, int32_t layer)
{
    return (uint32_t)(stack * (size_t)shape->layers + (size_t)layer);
}

void seeds_add(general_worker *worker, size_t stack, int32_t word, int32_t black_king, int value)
{
    int32_t layer = black_king / WORD_BITS;
    seed *next = mntb_buffer_reserve(&worker->seeds, sizeof *next);
    if (!next || value == MNTB_SLICE_ILLEGAL)
        return;
    *next = (seed){square_bit(black_king, layer), line_in_slab(worker->shape, stack, layer),
                   (uint16_t)word, (int16_t)value};
    worker->seeds.size += sizeof *next;
}

void seeds_add_row(general_worker *worker, size_t stack, int32_t word, const int16_t *values,
                   const uint64_t *legal)
{
    const general_shape *shape = worker->shape;
    for (int32_t layer = 0; layer < shape->layers; layer++) {
        uint64_t squares = legal ? legal[(size_t)layer * shape->pitch + (size_t)word]
                                 : layer_bits(shape->area, layer);
        value_group groups[WORD_BITS];
        size_t count = shape->kernel->group(values + (size_t)layer * WORD_BITS, squares, groups);
        seed *first = mntb_buffer_reserve(&worker->seeds, count * sizeof *first), *next = first;
        for (size_t i = 0; first && i < count; i++) {
            *next = (seed){groups[i].squares, line_in_slab(shape, stack, layer), (uint16_t)word,
                           (int16_t)groups[i].value};
            next += groups[i].value != MNTB_SLICE_ILLEGAL;
        }
        worker->seeds.size += first ? (size_t)(next - first) * sizeof *next : 0;
    }
}

seed_run seeds_all(const mntb_buffer *list)
{
    static const seed none;
    const seed *first = list->bytes ? (const seed *)list->bytes : &none;
    return (seed_run){first, first + list->size / sizeof *first};
}

static inline size_t key_of(const seed *each, bool by_value)
{
    return by_value ? slot_of(each->value) : each->line;
}

/* A counting sort, which keeps the order of equal keys. */
static inline void sort_by(seed_run run, bool by_value, size_t *places, seed *sorted)
{
    size_t greatest = 0;
    for (const seed *each = run.first; each < run.end; each++) {
        size_t key = key_of(each, by_value);
        places[key]++;
        greatest = key > greatest ? key : greatest;
    }
    for (size_t key = 0, before = 0; key <= greatest; key++) {
        before += places[key];
        places[key] = before - places[key];
    }
    for (const seed *each = run.first; each < run.end; each++)
        sorted[places[key_of(each, by_value)]++] = *each;
    memset(places, 0, (greatest + 1) * sizeof *places);
}

static bool are_in_order_of_line(seed_run run)
{
    bool in_order = true;
    for (const seed *each = run.first + 1; each < run.end; each++)
        in_order &= each[-1].line <= each->line;
    return in_order;
}

void seeds_sort(general_worker *worker, mntb_buffer *list)
{
    seed_run run = seeds_all(&worker->seeds);
    size_t size = worker->seeds.size, count = size / sizeof(seed);
    worker->seeds.size = worker->scratch.size = 0;
    if (!size && !worker->seeds.failed)
        return;
    seed *by_line = worker->seeds.failed ? NULL : mntb_buffer_reserve(&worker->scratch, size);
    seed *sorted = by_line ? malloc(size) : NULL;
    if (!sorted) {
        worker_lacks_memory(worker);
        return;
    }
    if (!are_in_order_of_line(run)) {
        sort_by(run, false, worker->counts, by_line);
        run = (seed_run){by_line, by_line + count};
    }
    sort_by(run, true, worker->counts, sorted);
    *list = (mntb_buffer){.bytes = (uint8_t *)sorted, .size = size, .capacity = size};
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

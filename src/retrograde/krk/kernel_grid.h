/* Turning a history into a matrix, written once for all kernels (see kernel_sets.h). A kernel's
 * file defines a `sampler` of up to 16 files, sampler_for(files, count), and
 * vector_sample(sampler, row, words), whose 16-bit lanes are full where the row has that file. */
#ifndef MNTB_RETROGRADE_KRK_KERNEL_GRID_H
#define MNTB_RETROGRADE_KRK_KERNEL_GRID_H

#include "retrograde/krk/history.h"
#include "retrograde/krk/kernel_sets.h"

/* A cell's distance is the last one, less the gap after each stage that holds it. Each run adds
 * its change from the run before to its first row, and a running sum down the rows does the rest.
 * Lanes borrow from their neighbours on the way, and pay it back in the sum. */
INLINE void paint_columns(int row_words, const history *past, const grid_canvas *canvas, int first)
{
    int left = canvas->columns - first;
    sampler files = sampler_for(canvas->file_starts + first, left < 16 ? left : 16);
    uint8_t *sums = canvas->sums;
    const history_stage *s = history_first_stage(past);
    for (uint32_t i = 1; i <= past->stages; i++) {
        const history_stage *next = stage_next(s, row_words);
        int gap = (i < past->stages ? next->moves : canvas->last_moves) - s->moves;
        vector weight = vector_repeat((uint64_t)gap * 0x0001000100010001),
               before = vector_repeat(0);
        const uint64_t *bits = stage_bits(s);
        for (int run = 0, runs = s->count; run < runs; run++, bits += row_words) {
            vector held = vector_and(vector_sample(&files, bits, row_words), weight);
            uint8_t *sum = sums + (size_t)canvas->row_of[s->starts[run]] * VECTOR_BYTES;
            vector_store(sum, vector_add(vector_load(sum), vector_subtract(held, before)));
            before = held;
        }
        s = next;
    }

    vector cells =
        vector_repeat((uint64_t)(canvas->last_moves - canvas->base) * 0x0001000100010001);
    uint16_t *out = canvas->cells + first;
    for (int row = 0; row < canvas->rows; row++, out += canvas->stride, sums += VECTOR_BYTES) {
        cells = vector_subtract(cells, vector_load(sums));
        vector_store(sums, vector_repeat(0));
        memcpy(out, &cells, sizeof cells);
    }
}

static void paint(const set_shape *shape, const history *past, const grid_canvas *canvas)
{
    for (int first = 0; first < canvas->columns; first += 16)
        if (shape->row_words == 1)
            paint_columns(1, past, canvas, first);
        else
            paint_columns(shape->row_words, past, canvas, first);
}

#endif

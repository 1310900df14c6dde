/* From a history to a canvas of distances, written once for all kernels (see kernel_form.h). */
#ifndef MNTB_SOLVE_KRK_KERNEL_GRID_H
#define MNTB_SOLVE_KRK_KERNEL_GRID_H

#include "solve/krk/history.h"
#include "solve/krk/kernel_form.h"

/* Some columns of a canvas. */
typedef uint16_t cell_lanes __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t file_lanes __attribute__((vector_size(VECTOR_BYTES)));

/* For each file, its bit in the stage's rows that start at column `first`, or else 0. */
INLINE cell_lanes bits_of_files(const history_stage *stage, int first, file_lanes files)
{
    const uint16_t *starts = stage->words;
    int last = first + STAGE_COLUMNS < stage->columns ? first + STAGE_COLUMNS : stage->columns - 1;
    cell_lanes bits = (cell_lanes)(files >= (int16_t)starts[first]) & 1;
    for (int column = first + 1; column <= last; column++)
        bits += bits & (cell_lanes)(files >= (int16_t)starts[column]);
    return bits;
}

INLINE void add_stage(const history_stage *stage, uint16_t gap, file_lanes files, cell_lanes *sums)
{
    const uint16_t *ranks = stage_ranks(stage), *rows = ranks + stage->rows;
    for (int first = 0; first < stage->columns; first += STAGE_COLUMNS, rows += stage->rows) {
        cell_lanes bits = bits_of_files(stage, first, files), before = {0};
        for (int row = 0, count = stage->rows; row < count; row++) {
            cell_lanes held = (cell_lanes)((bits & rows[row]) != 0) & gap;
            sums[ranks[row]] += held - before;
            before = held;
        }
    }
}

/* A cell's distance is the last one, less the gap after each stage that holds it. Each row of a
 * stage adds its change from the row before to its first rank, and a running sum does the rest. */
static void paint(const history *past, const grid_canvas *canvas)
{
    cell_lanes *sums = canvas->sums;
    for (int first = 0; first < canvas->columns; first += VECTOR_BYTES / 2) {
        file_lanes files;
        memcpy(&files, canvas->file_starts + first, sizeof files);
        const history_stage *stage = history_first_stage(past);
        for (uint32_t i = 1; i <= past->stages; i++) {
            const history_stage *next = stage_next(stage);
            int until = i < past->stages ? next->moves : canvas->last_moves;
            add_stage(stage, (uint16_t)(until - stage->moves), files, sums);
            stage = next;
        }
        cell_lanes cells = (cell_lanes){0} + (uint16_t)(canvas->last_moves - canvas->base);
        uint16_t *out = canvas->cells + first;
        for (int row = 0; row < canvas->rows; row++, out += canvas->stride) {
            cells -= sums[canvas->rank_starts[row]];
            sums[canvas->rank_starts[row]] = (cell_lanes){0};
            memcpy(out, &cells, sizeof cells);
        }
    }
}

#endif

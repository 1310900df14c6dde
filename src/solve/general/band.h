/* Moves and legality within one band of a plane. */
#ifndef MNTB_SOLVE_GENERAL_BAND_H
#define MNTB_SOLVE_GENERAL_BAND_H

#include "solve/general/worker.h"

typedef struct general_band {
    int32_t number, first_layer, end_layer;
    size_t first_word, words; /* in the plane */
} general_band;

static inline general_band band_at(const general_shape *shape, int32_t number)
{
    int32_t first = number << shape->band_shift, end = (number + 1) << shape->band_shift;
    end = end < shape->layers ? end : shape->layers;
    return (general_band){number, first, end, (size_t)first * shape->rows,
                          (size_t)(end - first) * shape->rows};
}

/* The squares of the men that a plane fixes, and 0 for the others. */
typedef struct plane_men {
    int32_t squares[MNTB_MAX_MEN];
} plane_men;

/* Sets the worker's `apart` to the positions in which no two men share a square. */
void band_find_apart(general_worker *worker, plane_men men, general_band band);

/* Adds to the worker's `reach` the positions from which the side can move into `targets`, with a
 * man who has a dimension. Both need `apart`. */
void band_add_moves(general_worker *worker, general_band band, int side, const uint64_t *targets);
void band_find_legal(general_worker *worker, plane_men men, general_band band, int side_to_move,
                     uint64_t *legal);

#endif

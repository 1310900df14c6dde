/* The symmetric images of a position whose men are in the order of their material. */
#ifndef MNTB_POSITIONS_IMAGES_H
#define MNTB_POSITIONS_IMAGES_H

#include "chess/ending.h"

typedef struct placed_men {
    int32_t squares[MNTB_MAX_MEN]; /* rank * files + file */
} placed_men;

/* How to tell which of two placements comes first: by the squares of these men in turn. */
typedef struct men_order {
    int count;
    int men[MNTB_MAX_MEN];
} men_order;

/* The two kings, `first` leading, and then the others. It leaves out `omitted`, which may be -1. */
men_order order_men(mntb_material material, int first, int omitted);

int compare_placements(const men_order *order, const placed_men *a, const placed_men *b);

/* With like men in rising order. */
placed_men image_of_men(const mntb_ending *ending, mntb_symmetry symmetry, const placed_men *men);

/* The first of the images under a set of symmetries. */
placed_men first_image(const mntb_ending *ending, unsigned symmetries, const men_order *order,
                       const placed_men *men);

#endif

/* Positions are read in rows and derived in slabs. A row has a cell for each square of Black's
 * king, which is what tables read fastest. A slab has a row for each placement of its inner men,
 * while the outer men stand still.
 *
 * An inner man's moves stay within the slab, so they cost no more reading. Each move of an outer
 * man costs a row. */
#ifndef MNTB_VERIFY_SLAB_H
#define MNTB_VERIFY_SLAB_H

#include "placement.h"

/* Some of a placement's men. Its placements are numbered with the last man changing fastest. */
typedef struct man_list {
    int count, men[MNTB_MAX_MEN];
} man_list;

/* Black's king is in neither list, and neither is empty. Pawns are always outer men. */
typedef struct slab_shape {
    man_list outer, inner;
    size_t cells;
} slab_shape;

/* The shape that saves most reading for the side to move. It has at most `most_cells`, unless one
 * inner man makes more. */
slab_shape verify_shape_slab(const placement *men, uint64_t most_cells);

/* Identical men may change places. Where they are neighbours in a list, only the placement that has
 * them on rising squares is "in order", and examined. */
static inline bool are_identical(const placement *men, int a, int b)
{
    return men->men[a].kind == men->men[b].kind && men->men[a].colour == men->men[b].colour;
}

/* The number of the placement's image under a symmetry, once that is put in order. */
static inline uint64_t number_of(const placement *men, const man_list *list, int symmetry)
{
    int squares[MNTB_MAX_MEN];
    for (int i = 0; i < list->count; i++) {
        mntb_square square = image_of(men->board, symmetry, men->men[list->men[i]].square);
        int place = i, index = index_of(men->board, square);
        for (; place && are_identical(men, list->men[place - 1], list->men[i]) &&
               squares[place - 1] > index;
             place--)
            squares[place] = squares[place - 1];
        squares[place] = index;
    }
    uint64_t number = 0;
    for (int i = 0; i < list->count; i++)
        number = number * (uint64_t)area_of(men->board) + (uint64_t)squares[i];
    return number;
}

static inline bool is_in_order(const placement *men, const man_list *list)
{
    for (int i = 1; i < list->count; i++)
        if (are_identical(men, list->men[i - 1], list->men[i]) &&
            index_of(men->board, men->men[list->men[i - 1]].square) >
                index_of(men->board, men->men[list->men[i]].square))
            return false;
    return true;
}

/* The placements that one in order stands for. */
int verify_orders_of(const placement *men, const man_list *list);

void verify_place_by_number(placement *men, const man_list *list, uint64_t number);

/* Steps to the next placement that is in order. After the last, false, and back to number 0. */
static inline bool next_placement(placement *men, const man_list *list)
{
    for (int i = list->count - 1; i >= 0;) {
        mntb_square *square = &men->men[list->men[i]].square;
        if (++square->file == men->board.files)
            *square = square_at(0, square->rank + 1);
        if (square->rank == men->board.ranks)
            square->rank = 0, i--;
        else if (is_in_order(men, list))
            return true;
        else
            i = list->count - 1;
    }
    return false;
}

#endif

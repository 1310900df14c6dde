/* Knight's tours of any board, from any start. */
#ifndef MNTB_PUZZLES_TOUR_H
#define MNTB_PUZZLES_TOUR_H

#include "chess/board.h"

typedef enum tour_obstacle {
    TOUR_EXISTS,
    TOUR_DISCONNECTED, /* a side of 1 or 2 */
    TOUR_COLOUR_PARITY,
    TOUR_INNER_LINES, /* of a board with a side of 4 */
    TOUR_SCHWENK,     /* the other boards that his theorem denies a closed tour */
    TOUR_SEARCHED
} tour_obstacle;

typedef struct knight_tour {
    tour_obstacle obstacle;
    mntb_square *squares; /* the whole board in order, or NULL if there is no tour; caller frees */
} knight_tour;

/* `start` is on the board. */
mntb_status tour_find(mntb_board board, mntb_square start, bool closed, knight_tour *tour,
                      mntb_error *error);

#endif

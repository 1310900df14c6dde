/* Knight's paths over a small block, by Warnsdorff's rule with backtracking. */
#ifndef MNTB_PUZZLES_PATH_H
#define MNTB_PUZZLES_PATH_H

#include "chess/board.h"

enum {
    PATH_MAX_SQUARES = 13 * 13
};

typedef enum path_ending {
    PATH_ENDS_ANYWHERE,
    PATH_ENDS_OFF_CORNERS,
    PATH_ENDS_AT_GOAL
} path_ending;

typedef struct path_request {
    mntb_board block;
    mntb_square start, goal;
    path_ending ending;
    bool (*includes)(mntb_square square); /* the squares to visit; NULL for all */
} path_request;

typedef struct knight_path {
    int length;
    mntb_square squares[PATH_MAX_SQUARES];
} knight_path;

/* False means that a finished search found no path. */
bool path_find(const path_request *request, knight_path *path);

#endif

/* The puzzles. Each gets its own name as argv[0], and returns the exit code. */
#ifndef MNTB_PUZZLES_PUZZLES_H
#define MNTB_PUZZLES_PUZZLES_H

#include "cli/json.h"
#include "cli/options.h"
#include "cli/picture.h"
#include "cli/report.h"
#include "cli/rows.h"

int run_tour(int argc, char **argv);
int run_queens(int argc, char **argv);
int run_knights(int argc, char **argv);
int run_queens_knights(int argc, char **argv);

/* Reads the name of a square of the board. */
mntb_status read_square_on(mntb_board board, const char *text, size_t length, mntb_square *square,
                           mntb_error *error);

/* A text answer that lists its pieces adds a diagram only if no side is longer. */
enum {
    MAX_DRAWN_SIDE = 60
};

#endif

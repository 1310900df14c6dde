/* What solve and explain share: a position read as a problemist means it. */
#ifndef MNTB_PROBLEM_H
#define MNTB_PROBLEM_H

#include "query.h"

#include <jansson.h>

typedef struct problem {
    mntb_read_options read_options;
    bool no_castling;
    mntb_position position;
    unsigned assumed_castling; /* the rights that a piece list was granted */
} problem;

cli_option problem_castling_option(problem *posed);

mntb_status problem_read(problem *posed, const cli_arguments *arguments, mntb_error *error);

/* The diagram, the FEN and any castling assumed. False if memory runs out. */
bool problem_print(const problem *posed);

/* An object with the keys that every answer has, followed by `more`, which it takes over. */
json_t *problem_json(const problem *posed, json_t *more);

#endif

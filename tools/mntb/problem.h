/* What solve and explain share: a position read as a problemist means it. */
#ifndef MNTB_PROBLEM_H
#define MNTB_PROBLEM_H

#include "cli/rows.h"
#include "cli/rules.h"
#include "query.h"

typedef struct problem_options {
    mntb_read_options reading;
    cli_rules rules;
    bool no_castling;
} problem_options;

cli_option problem_castling_option(problem_options *options);

/* Six entries of a list of options. */
#define PROBLEM_OPTIONS(options)                                                                   \
    query_board_option(&(options)->reading), CLI_VARIANT_OPTIONS(&(options)->rules),               \
        cli_idle_rule_option(&(options)->rules), problem_castling_option(options)

/* Call it once the options are parsed. Free the rules even if this fails. */
mntb_status problem_load_rules(problem_options *options, mntb_error *error);

/* The position may point to the variant beside it, so a problem must not move. */
typedef struct problem {
    mntb_position position;
    unsigned assumed_castling;                        /* the rights that a piece list was granted */
    char assumed_promotions[MNTB_MAX_PROMOTIONS + 1]; /* letters */
    mntb_variant variant;
} problem;

mntb_status problem_pose(problem *posed, const problem_options *options,
                         const mntb_reading *reading, mntb_error *error);

/* The diagram, the FEN and what was assumed. False if memory runs out. */
bool problem_print(const problem *posed);

/* The same, as values of a row. */
void problem_put(cli_rows *rows, const problem *posed);

#endif

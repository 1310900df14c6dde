/* What `longest` prints. */
#ifndef MNTB_LONGEST_OUTPUT_H
#define MNTB_LONGEST_OUTPUT_H

#include "batch/choice.h"
#include "solve/solve.h"

typedef struct longest_row {
    mntb_ending ending; /* as it was asked for */
    mntb_longest_win win;
} longest_row;

typedef struct longest_rows {
    longest_row *rows;
    size_t count;
    bool materials; /* are named */
} longest_rows;

/* Fails unless the endings make a b-file: one material, on boards that grow a step at a time. */
mntb_status longest_check_sequence(const ending_list *asked, mntb_error *error);

/* Returns the exit code. */
int longest_print(const longest_rows *found, const ending_list *asked, cli_format format);

#endif

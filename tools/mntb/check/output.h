/* The forms in which `check` gives a result. Each printer returns an exit code. */
#ifndef MNTB_CHECK_OUTPUT_H
#define MNTB_CHECK_OUTPUT_H

#include "cli/options.h"
#include "theory/claims/run.h"

enum {
    GRID_FORMATS = FORMAT_MARKDOWN | FORMAT_LATEX | FORMAT_SVG
};

typedef struct check_report {
    const claim_result *result;
    const char *range; /* as it was asked for */
    const char *dir;   /* --dir, or NULL */
    bool all;          /* cut no list short */
    bool computed;     /* a grid has the computed values alone */
} check_report;

int check_print_text(const check_report *report);
int check_print_json(const check_report *report);
int check_print_tsv(const check_report *report);

/* The part that is shown as a grid, or -1. */
int check_grid_part(const claim *subject);

/* The claim must have a grid. */
int check_print_grid(const check_report *report, cli_format format);

/* For a bound shown as a grid of values: the case from which it is attained on every board
 * tested, or NULL. */
const claim_case *check_attained_from(const claim_result *result, int part);

#endif

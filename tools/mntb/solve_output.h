/* A solved problem, in each format. The printers return an exit code. */
#ifndef MNTB_SOLVE_OUTPUT_H
#define MNTB_SOLVE_OUTPUT_H

#include "problem.h"
#include "problems/directmate/solution.h"

typedef struct solve_answer {
    problem posed;
    solution_request request;
    solution found;
} solve_answer;

int solve_print_text(const solve_answer *result);

/* NULL if memory runs out. */
json_t *solve_json(const solve_answer *result);

/* A NULL result is a problem that could not be answered. */
extern const char solve_tsv_heading[];
int solve_print_tsv(const solve_answer *result, uint64_t line);

#endif

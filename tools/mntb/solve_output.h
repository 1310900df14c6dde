/* A solved problem, as text and as a row. */
#ifndef MNTB_SOLVE_OUTPUT_H
#define MNTB_SOLVE_OUTPUT_H

#include "problem.h"
#include "problems/directmate/solution.h"

typedef struct solve_answer {
    problem posed;
    solution_request request;
    solution found;
} solve_answer;

/* Returns an exit code. */
int solve_print_text(const solve_answer *result);

#define SOLVE_COLUMNS "line fen moves verdict shortest_moves keys uci depth duals short_duals"

void solve_put(cli_rows *rows, const solve_answer *result);

#endif

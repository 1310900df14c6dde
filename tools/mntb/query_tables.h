/* Asking the tables about a position, as probe, line, review and uci do. */
#ifndef MNTB_QUERY_TABLES_H
#define MNTB_QUERY_TABLES_H

#include "cli/rules.h"
#include "inspect/review/judge.h"
#include "inspect/review/line.h"
#include "theory/answers/answers.h"

#include <mntb/generate.h>

/* Fill in the first two fields, and open it. Close it even if that fails. */
typedef struct query_tables {
    const cli_rules *rules;
    const char *dir; /* the search path, if the user gave one */
    mntb_tablebase *tablebase;
    theory *theory;    /* answers for KRvK where its table is too large */
    mntb_buffer tried; /* the endings that have been solved on demand, or refused */
} query_tables;

mntb_status query_open_tables(query_tables *tables, mntb_error *error);
void query_close_tables(query_tables *tables);

/* Solves in memory the small tables that the position lacks. Any thread may call it. */
mntb_status query_solve(const query_tables *tables, const mntb_position *position,
                        mntb_progress progress, mntb_error *error);

/* The same with a progress bar. */
mntb_status query_solve_with_bar(const query_tables *tables, const mntb_position *position,
                                 mntb_error *error);

/* True only the first time that it is asked about an ending. */
bool query_is_new_ending(query_tables *tables, const mntb_position *position);

/* Start from all zeros, and reuse it for any number of positions. Free the ranking's memory. */
typedef struct query_answer {
    mntb_assessment assessment;
    move_ranking ranking;
    enum {
        QUERY_TABLES,
        QUERY_BOUNDS_ALONE, /* a theorem, for want of the small table that gives short mates */
        QUERY_THEOREM
    } source;
} query_answer;

/* The position's assessment and its first `most` moves, from the tables present. If a table is
 * missing it fails, but the moves are still ranked as far as they are known. */
mntb_status query_look_up(const query_tables *tables, const mntb_position *position, size_t most,
                          query_answer *answer, mntb_error *error);

/* Whether no table that can be solved unasked could add to the answer. */
bool query_is_complete(const mntb_position *position, const query_answer *answer);

/* Whether the first move is as good as the position. A missing table may hide the move that is. */
bool query_best_attains(const mntb_position *position, const query_answer *answer);

/* The line from a position that `answer` is about, or that follows it. */
mntb_status query_find_line(const query_tables *tables, const query_answer *answer,
                            const mntb_position *position, best_line *line, mntb_error *error);

/* As query_look_up, but it solves small missing tables. It says once for each ending what is still
 * missing, and succeeds if the outcome is known. */
mntb_status query_ask(query_tables *tables, const mntb_position *position, size_t most,
                      query_answer *answer, mntb_error *error);

#endif

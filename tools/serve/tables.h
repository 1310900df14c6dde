/* The tables that a request needs, from the site's cache, which solves the small missing ones.
 *
 * A request holds one ending's tables at a time. A table that is too large to solve is no failure
 * here: `absence` says so, and the tablebase answers what it can without it. */
#ifndef MNTB_SERVE_TABLES_H
#define MNTB_SERVE_TABLES_H

#include "exchange.h"
#include "inspect/review/judge.h"

/* Opens the ending and those that it leads to: their DTM tables, and if it has a rule, DTZ too. */
mntb_status tables_open(exchange *request, const mntb_ending *ending);

/* The same, but a missing table is a failure. */
mntb_status tables_require(exchange *request, const mntb_ending *ending);

/* Opens the ending of a legal position, under its rule. */
mntb_status tables_open_for(exchange *request, const mntb_position *position);

/* The same, and if that lacks a table, the endings that the position's moves lead to. */
mntb_status tables_open_for_moves(exchange *request, const mntb_position *position);

/* Whether the tablebase has a table of either kind for the position's ending, or needs none. */
bool tables_cover(const exchange *request, const mntb_position *position);

/* Opens as tables_open_for_moves does. If the outcome is unknown, `known` is 0. */
mntb_status tables_assess(exchange *request, const mntb_position *position,
                          mntb_assessment *assessment);

/* Fails with the reason why the open ending lacks a table. */
mntb_status tables_fail(exchange *request);

#endif

/* The JSON that several of the page's routes share. NULL stands for a failed allocation. */
#ifndef MNTB_SERVE_SHAPES_H
#define MNTB_SERVE_SHAPES_H

#include "cli/json.h"
#include "exchange.h"
#include "inspect/review/game_end.h"
#include "inspect/review/judge.h"

/* One object with the keys of both, which it takes over. */
json_t *json_join(json_t *object, json_t *more);

json_t *json_square(mntb_square square);
json_t *json_assessment(const mntb_assessment *assessment);
json_t *json_position(const mntb_position *position);
json_t *json_material(const mntb_ending *ending);

/* `files` and `ranks`, which are null if any board will do. */
json_t *json_own_board(const mntb_variant *variant);

/* The variant's name, board and pieces, and the rule that the request named. */
json_t *json_rules(const exchange *request, const mntb_variant *variant);

/* The `generate` command that makes the ending's table. */
json_t *json_command(const exchange *request, const mntb_ending *ending);

/* A move, and the FEN after it. */
json_t *json_step(const mntb_position *position, mntb_move move);

/* These two give an empty object if there is nothing to say. */
json_t *json_verdict(move_verdict verdict);
json_t *json_end(game_end end);

#endif

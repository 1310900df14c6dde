/* The JSON that several of the page's routes share. NULL stands for a failed allocation. */
#ifndef MNTB_SERVE_SHAPES_H
#define MNTB_SERVE_SHAPES_H

#include "exchange.h"

/* Appends to an array. If that fails, it frees the array and sets it to NULL. */
void json_push(json_t **array, json_t *item);

/* One object with the keys of both, which it takes over. */
json_t *json_join(json_t *object, json_t *more);

/* Messages quote users' text and paths, which need not be UTF-8. */
json_t *json_message(const char *text);

json_t *json_square(mntb_square square);
json_t *json_value(mntb_value value);
json_t *json_fen(const mntb_position *position);
json_t *json_position(const mntb_position *position);
json_t *json_material(const mntb_ending *ending);

/* The `generate` command that makes the ending's table. */
json_t *json_command(const exchange *request, const mntb_ending *ending);

/* Makes the move too. */
json_t *json_step(mntb_position *position, mntb_move move);

#endif

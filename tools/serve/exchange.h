/* One request and its reply, as the routes see them, and the steps that routes share. */
#ifndef MNTB_SERVE_EXCHANGE_H
#define MNTB_SERVE_EXCHANGE_H

#include "base/error.h"
#include "notation/notation.h"
#include "shelf.h"

#include <jansson.h>

typedef struct exchange {
    struct MHD_Connection *connection;
    shelf *shelf;
    mntb_tablebase *tablebase; /* an empty one until a board is borrowed */
    double patience;           /* seconds to wait for a solve */
    mntb_board board;          /* the one borrowed, as it was asked for */
    shelf_loan loan;

    json_t *document;   /* an /api/ route's reply, to which a failure adds its reason */
    mntb_buffer body;   /* any other reply */
    const char *type;   /* of the body */
    char file_name[48]; /* set for a download */
    mntb_error error;
} exchange;

/* A route fills in the reply, or fails with a message in `error`. */
typedef mntb_status route_handler(exchange *request);

/* A query parameter, decoded. Its text is NULL if it is absent. */
typedef struct parameter {
    const char *text;
    size_t length;
} parameter;

parameter exchange_parameter(const exchange *request, const char *name);
mntb_status exchange_require(exchange *request, const char *name, parameter *found);

/* Makes `tablebase` answer on the board, until the exchange ends. */
mntb_status exchange_borrow(exchange *request, mntb_board board);

/* Borrows the board only if the position needs a table. */
mntb_status exchange_probe(exchange *request, const mntb_position *position, mntb_value *value);

/* For a position that has been probed. The caller frees the moves, even after a failure. */
mntb_status exchange_rank_moves(exchange *request, const mntb_position *position,
                                mntb_ranked_move **moves, size_t *count);
mntb_status exchange_best_line(exchange *request, const mntb_position *position, mntb_value value,
                               mntb_move **moves, size_t *count);

/* These take over the JSON value. NULL stands for a failed allocation. */
mntb_status exchange_set(exchange *request, const char *key, json_t *value);
mntb_status exchange_merge(exchange *request, json_t *object);

/* Messages quote users' text and paths, which need not be UTF-8. */
json_t *json_message(const char *text);
json_t *json_fen(const mntb_position *position);

/* Appends to an array. If that fails, it frees the array and sets it to NULL. */
void json_push(json_t **array, json_t *item);

#endif

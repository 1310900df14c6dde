/* One request and its reply, as the routes see them, and the steps that routes share. */
#ifndef MNTB_SERVE_EXCHANGE_H
#define MNTB_SERVE_EXCHANGE_H

#include "base/error.h"
#include "notation/notation.h"
#include "site.h"

#include <jansson.h>

typedef struct exchange {
    struct MHD_Connection *connection;
    const site *site;
    double timeout; /* seconds to wait for a solve */

    const mntb_variant *variant; /* NULL if the request names no rules */
    mntb_variant *owned;

    mntb_ending ending; /* the one last asked for */
    table_reference reference;
    mntb_tablebase *tablebase; /* the reference's, or else the site's empty one */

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

/* Makes `tablebase` answer the ending and those that it leads to, in place of any other. */
mntb_status exchange_open_ending(exchange *request, const mntb_ending *ending);

/* The same for a position with one king a side, if it needs a table. */
mntb_status exchange_open_position(exchange *request, const mntb_position *position);

/* Opens the position's ending, unless it is illegal. */
mntb_status exchange_probe(exchange *request, const mntb_position *position, mntb_value *value);

/* For a position whose ending is open. The caller frees the moves, even after a failure. */
mntb_status exchange_rank_moves(exchange *request, const mntb_position *position,
                                mntb_ranked_move **moves, size_t *count);
mntb_status exchange_best_line(exchange *request, const mntb_position *position, mntb_value value,
                               size_t most_plies, mntb_move **moves, size_t *count);

/* These take over the JSON value. NULL stands for a failed allocation. */
mntb_status exchange_set(exchange *request, const char *key, json_t *value);
mntb_status exchange_merge(exchange *request, json_t *object);

void exchange_free(exchange *request);

enum {
    MAX_LINE_PLIES = 4000
};

#endif

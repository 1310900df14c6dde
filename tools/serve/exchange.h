/* One request and its reply, as the routes see them. */
#ifndef MNTB_SERVE_EXCHANGE_H
#define MNTB_SERVE_EXCHANGE_H

#include "base/error.h"
#include "form.h"
#include "notation/notation.h"
#include "site.h"

#include <jansson.h>

enum {
    MAX_LINE_PLIES = 4000
};

typedef struct exchange {
    struct MHD_Connection *connection;
    const form *form; /* of a POST request; otherwise NULL */
    const site *site;
    double timeout; /* seconds to wait for a solve */

    /* rules.c sets these. */
    const mntb_variant *variant; /* NULL if the request names none */
    mntb_variant *owned;
    mntb_rule rule;

    /* tables.c sets these. */
    mntb_ending ending; /* the one last opened */
    table_reference reference;
    mntb_tablebase *tablebase; /* the reference's, or else the site's empty one */
    mntb_error absence;        /* why that ending lacks a table; its status is MNTB_OK if not */

    json_t *document;   /* an /api/ route's reply, to which a failure adds its reason */
    mntb_buffer body;   /* any other reply */
    const char *type;   /* of the body */
    char file_name[48]; /* set for a download */
    mntb_error error;
} exchange;

/* A route fills in the reply, or fails with a message in `error`. */
typedef mntb_status route_handler(exchange *request);

/* A parameter of the address or the form, decoded. Its text is NULL if it is absent. */
typedef struct parameter {
    const char *text;
    size_t length;
} parameter;

parameter exchange_parameter(const exchange *request, const char *name);
mntb_status exchange_require(exchange *request, const char *name, parameter *found);

/* Leaves the number as it is if the parameter is absent. */
mntb_status exchange_number(exchange *request, const char *name, int64_t least, int64_t most,
                            int64_t *number);

/* Fails, for a line that passes MAX_LINE_PLIES. */
mntb_status exchange_line_too_long(exchange *request);

/* These take over the JSON value. NULL stands for a failed allocation. */
mntb_status exchange_set(exchange *request, const char *key, json_t *value);
mntb_status exchange_merge(exchange *request, json_t *object);

void exchange_free(exchange *request);

#endif

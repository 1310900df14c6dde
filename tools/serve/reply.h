/* From a request's path to the status, type and bytes of its reply. */
#ifndef MNTB_SERVE_REPLY_H
#define MNTB_SERVE_REPLY_H

#include "form.h"
#include "site.h"

typedef struct reply {
    unsigned code;
    struct MHD_Response *response; /* NULL if memory ran out */
} reply;

/* `posted` is the form of a POST request, or NULL. */
reply reply_to(struct MHD_Connection *connection, const char *path, const form *posted,
               const site *shared);

reply reply_text(unsigned code, const char *text);

/* If memory runs out, the response becomes NULL. */
void reply_add_header(reply *answer, const char *name, const char *value);

#endif

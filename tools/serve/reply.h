/* From a request's path to the status, type and bytes of its reply. */
#ifndef MNTB_SERVE_REPLY_H
#define MNTB_SERVE_REPLY_H

#include "site.h"

#include <microhttpd.h>

typedef struct reply {
    unsigned code;
    struct MHD_Response *response; /* NULL if memory ran out */
} reply;

reply reply_to(struct MHD_Connection *connection, const char *path, const site *shared);

reply reply_text(unsigned code, const char *text);

/* If memory runs out, the response becomes NULL. */
void reply_add_header(reply *answer, const char *name, const char *value);

#endif

/* The HTTP server. Each connection has a thread, so that none waits for another. */
#ifndef MNTB_SERVE_HTTP_H
#define MNTB_SERVE_HTTP_H

#include "listener.h"
#include "site.h"

#include <stdatomic.h>

/* The caller fills in all but the last two fields, which start as zeros. */
typedef struct http_server {
    listener listener;
    site site;
    int max_connections;
    int idle_seconds;
    const char *allowed_origin; /* or NULL */

    struct MHD_Daemon *daemon;
    atomic_int connections;
} http_server;

/* The server takes over the listener's socket. */
bool http_start(http_server *server);

/* Waits for the requests in hand. */
void http_stop(http_server *server);

#endif

/* The listening socket, and the names that it answers to. */
#ifndef MNTB_SERVE_LISTENER_H
#define MNTB_SERVE_LISTENER_H

#include <mntb/mntb.h>
#include <stdbool.h>

typedef struct listener {
    int socket;
    const char *host; /* as it was given */
    int port;         /* the real one, even if 0 was asked for */
    bool loopback;
} listener;

/* Fails with MNTB_BAD_SYNTAX for an unknown host. */
mntb_status listener_open(const char *host, int port, listener *result, mntb_error *error);

/* On loopback only local names pass. Otherwise any web page could reach the server, by pointing
 * its own name at 127.0.0.1. The port is not compared, so that tunnels work. */
bool listener_accepts(const listener *self, const char *host_header);

#endif

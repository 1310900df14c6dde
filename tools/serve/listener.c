#include "listener.h"

#include "base/error.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>
#include <unistd.h>

typedef union socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} socket_address;

enum {
    LOOPBACK_NETWORK = 127
};

static bool is_loopback_v4(struct in_addr address)
{
    return ntohl(address.s_addr) >> 24 == LOOPBACK_NETWORK;
}

static bool is_loopback_v6(const struct in6_addr *address)
{
    return IN6_IS_ADDR_LOOPBACK(address) ||
           (IN6_IS_ADDR_V4MAPPED(address) && address->s6_addr[12] == LOOPBACK_NETWORK);
}

/* Returns 0, or the errno value. */
static int listen_at(const struct addrinfo *wanted, listener *self)
{
    self->socket = socket(wanted->ai_family, SOCK_STREAM, 0);
    if (self->socket < 0)
        return errno;
    int on = 1;
    socket_address bound = {0};
    socklen_t size = sizeof bound;
    if (setsockopt(self->socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) ||
        bind(self->socket, wanted->ai_addr, wanted->ai_addrlen) ||
        listen(self->socket, SOMAXCONN) || getsockname(self->socket, &bound.any, &size)) {
        int cause = errno;
        close(self->socket);
        return cause;
    }
    bool v4 = wanted->ai_family == AF_INET;
    self->port = ntohs(v4 ? bound.v4.sin_port : bound.v6.sin6_port);
    self->loopback = v4 ? is_loopback_v4(bound.v4.sin_addr) : is_loopback_v6(&bound.v6.sin6_addr);
    return 0;
}

mntb_status listener_open(const char *host, int port, listener *result, mntb_error *error)
{
    char service[16];
    snprintf(service, sizeof service, "%d", port);
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV}, *found;
    int code = getaddrinfo(host, service, &hints, &found);
    if (code)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "--host: cannot find '%.200s': %s", host,
                         gai_strerror(code));
    *result = (listener){.host = host};
    int cause = listen_at(found, result);
    freeaddrinfo(found);
    if (cause == EADDRINUSE)
        return MNTB_FAIL(error, MNTB_WRITE_FAILED,
                         "port %d is already in use on %.200s: choose another with --port, or "
                         "--port 0 for any free one",
                         port, host);
    if (cause)
        return MNTB_FAIL_SYSTEM(error, MNTB_WRITE_FAILED, cause, "cannot listen on %.200s port %d",
                                host, port);
    return MNTB_OK;
}

/* The name in "name", "name:80" or "[::1]:80". False if the header has no such form. */
static bool name_in(const char *header, char *name, size_t capacity)
{
    bool bracketed = *header == '[';
    const char *start = header + bracketed;
    size_t length = strcspn(start, bracketed ? "]" : ":");
    const char *rest = start + length;
    if (length >= capacity || (bracketed && *rest++ != ']'))
        return false;
    memcpy(name, start, length);
    name[length] = '\0';
    return !*rest || (*rest == ':' && !rest[1 + strspn(rest + 1, "0123456789")]);
}

bool listener_accepts(const listener *self, const char *host_header)
{
    if (!self->loopback || !host_header) /* no browser leaves it out */
        return true;
    char name[256];
    struct in_addr v4;
    struct in6_addr v6;
    return name_in(host_header, name, sizeof name) &&
           (!strcasecmp(name, self->host) || !strcasecmp(name, "localhost") ||
            (inet_pton(AF_INET, name, &v4) == 1 && is_loopback_v4(v4)) ||
            (inet_pton(AF_INET6, name, &v6) == 1 && is_loopback_v6(&v6)));
}

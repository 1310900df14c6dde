#include "http.h"

#include "reply.h"

#include <string.h>

enum {
    /* Enough for the FEN of 4,000 ranks. The library clears twice this after every request. */
    MAX_REQUEST_BYTES = 16384,
    /* Connections past the limit are accepted so that they can be told. Past these, they are
     * closed unanswered. */
    SPARE_CONNECTIONS = 256
};

/* A connection within the limit gets the server as its context, and one past it gets NULL. */
static void count_connection(void *context, struct MHD_Connection *connection, void **admitted,
                             enum MHD_ConnectionNotificationCode event)
{
    (void)connection;
    http_server *server = context;
    if (event == MHD_CONNECTION_NOTIFY_STARTED) {
        bool fits = atomic_fetch_add(&server->connections, 1) < server->max_connections;
        *admitted = fits ? server : NULL;
        if (!fits)
            atomic_fetch_sub(&server->connections, 1);
    } else if (*admitted) {
        atomic_fetch_sub(&server->connections, 1);
    }
}

static const char *header(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static bool has_body(struct MHD_Connection *connection)
{
    const char *length = header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return (length && length[strspn(length, "0")]) ||
           header(connection, MHD_HTTP_HEADER_TRANSFER_ENCODING);
}

/* A reply with code 0 if the request may go ahead. */
static reply refusal(const http_server *server, struct MHD_Connection *connection,
                     const char *method)
{
    if (!MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context)
        return reply_text(MHD_HTTP_SERVICE_UNAVAILABLE, "too many connections: try again shortly");
    const union MHD_ConnectionInfo *size =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE);
    if (size && size->header_size > MAX_REQUEST_BYTES)
        return reply_text(MHD_HTTP_REQUEST_HEADER_FIELDS_TOO_LARGE,
                          "the request is longer than 16 KiB");
    if (!listener_accepts(&server->listener, header(connection, MHD_HTTP_HEADER_HOST)))
        return reply_text(MHD_HTTP_FORBIDDEN,
                          "foreign Host header: this server answers only to local names");
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0) {
        reply answer = reply_text(MHD_HTTP_METHOD_NOT_ALLOWED, "only GET and HEAD are allowed");
        reply_add_header(&answer, MHD_HTTP_HEADER_ALLOW, "GET, HEAD");
        return answer;
    }
    if (has_body(connection))
        return reply_text(MHD_HTTP_CONTENT_TOO_LARGE, "a request may have no body");
    return (reply){0};
}

static enum MHD_Result send_reply(const http_server *server, struct MHD_Connection *connection,
                                  reply answer)
{
    reply_add_header(&answer, "X-Content-Type-Options", "nosniff");
    if (server->allowed_origin)
        reply_add_header(&answer, "Access-Control-Allow-Origin", server->allowed_origin);
    if (answer.code == MHD_HTTP_SERVICE_UNAVAILABLE)
        reply_add_header(&answer, MHD_HTTP_HEADER_RETRY_AFTER, "1");
    if (!answer.response)
        return MHD_NO;
    enum MHD_Result result = MHD_queue_response(connection, answer.code, answer.response);
    MHD_destroy_response(answer.response);
    return result;
}

/* Called once after the headers, and again when the request is whole. A reply to the first call
 * closes the connection, which suits a refusal. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *upload, size_t *upload_size, void **checked)
{
    (void)version, (void)upload, (void)upload_size;
    http_server *server = context;
    if (*checked)
        return send_reply(server, connection, reply_to(connection, path, &server->site));
    reply answer = refusal(server, connection, method);
    if (answer.code)
        return send_reply(server, connection, answer);
    *checked = server;
    return MHD_YES;
}

bool http_start(http_server *server)
{
    unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD |
                     MHD_USE_POLL | MHD_USE_ITC;
    struct MHD_OptionItem options[] = {
        {MHD_OPTION_LISTEN_SOCKET, server->listener.socket, NULL},
        {MHD_OPTION_CONNECTION_LIMIT, server->max_connections + SPARE_CONNECTIONS, NULL},
        {MHD_OPTION_CONNECTION_TIMEOUT, server->idle_seconds, NULL},
        {MHD_OPTION_CONNECTION_MEMORY_LIMIT, 2 * (intptr_t)MAX_REQUEST_BYTES, NULL},
        {MHD_OPTION_END, 0, NULL}};
    server->daemon =
        MHD_start_daemon(flags, 0, NULL, NULL, on_request, server, MHD_OPTION_ARRAY, options,
                         MHD_OPTION_NOTIFY_CONNECTION, count_connection, server, MHD_OPTION_END);
    return server->daemon != NULL;
}

void http_stop(http_server *server)
{
    MHD_stop_daemon(server->daemon);
}

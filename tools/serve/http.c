#include "http.h"

#include "reply.h"

#include <stdlib.h>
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

/* Only the page's routes take a body, and only a form whose length is given first. */
static reply refuse_body(struct MHD_Connection *connection, const char *method, const char *path)
{
    bool takes_form = !strncmp(path, "/api/", strlen("/api/"));
    bool posts = takes_form && !strcmp(method, MHD_HTTP_METHOD_POST);
    if (!posts && strcmp(method, MHD_HTTP_METHOD_GET) != 0 &&
        strcmp(method, MHD_HTTP_METHOD_HEAD) != 0) {
        reply answer = reply_text(MHD_HTTP_METHOD_NOT_ALLOWED, "the method is not allowed here");
        reply_add_header(&answer, MHD_HTTP_HEADER_ALLOW,
                         takes_form ? "GET, HEAD, POST" : "GET, HEAD");
        return answer;
    }
    if (header(connection, MHD_HTTP_HEADER_TRANSFER_ENCODING))
        return reply_text(MHD_HTTP_LENGTH_REQUIRED, "a body needs a Content-Length");
    const char *length = header(connection, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (length && strtoull(length, NULL, 10) > (posts ? MAX_FORM_BYTES : 0))
        return reply_text(MHD_HTTP_CONTENT_TOO_LARGE, posts ? "the form is longer than 4 MiB"
                                                            : "this request may have no body");
    return (reply){0};
}

/* A reply with code 0 if the request may go ahead. */
static reply refusal(const http_server *server, struct MHD_Connection *connection,
                     const char *method, const char *path)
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
    return refuse_body(connection, method, path);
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

/* A reply at this stage closes the connection, which suits a refusal. Otherwise `state` becomes the
 * form that is to come, or the server itself if none is. */
static enum MHD_Result on_headers(http_server *server, struct MHD_Connection *connection,
                                  const char *path, const char *method, void **state)
{
    reply answer = refusal(server, connection, method, path);
    if (answer.code)
        return send_reply(server, connection, answer);
    *state = server;
    if (strcmp(method, MHD_HTTP_METHOD_POST) != 0 || (*state = form_open(connection)))
        return MHD_YES;
    return send_reply(server, connection,
                      reply_text(MHD_HTTP_UNSUPPORTED_MEDIA_TYPE, "the body must be a form"));
}

/* Called after the headers, for each piece of the body, and when the request is whole. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
                                  const char *path, const char *method, const char *version,
                                  const char *upload, size_t *upload_size, void **state)
{
    (void)version;
    http_server *server = context;
    if (!*state)
        return on_headers(server, connection, path, method, state);
    form *posted = *state == server ? NULL : *state;
    if (posted && *upload_size) {
        form_add(posted, upload, *upload_size);
        *upload_size = 0;
        return MHD_YES;
    }
    if (posted && !form_finish(posted))
        return send_reply(server, connection,
                          reply_text(MHD_HTTP_BAD_REQUEST, "the form cannot be read"));
    return send_reply(server, connection, reply_to(connection, path, posted, &server->site));
}

static void on_completion(void *server, struct MHD_Connection *connection, void **state,
                          enum MHD_RequestTerminationCode cause)
{
    (void)connection, (void)cause;
    if (*state != server)
        form_free(*state);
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
                         MHD_OPTION_NOTIFY_CONNECTION, count_connection, server,
                         MHD_OPTION_NOTIFY_COMPLETED, on_completion, server, MHD_OPTION_END);
    return server->daemon != NULL;
}

void http_stop(http_server *server)
{
    MHD_stop_daemon(server->daemon);
}

/* mntb serve: the explorer and its HTTP API. */
#include "base/error.h"
#include "cli/options.h"
#include "cli/report.h"
#include "http.h"

#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_PORT = 65535,
    MAX_CONNECTIONS = 10000,
    MAX_IDLE_SECONDS = 86400
};

static const cli_usage usage = {
    .synopsis = "mntb serve [OPTION...]",
    .description = "Serves the explorer, and an API like that of Lichess's tablebase server, for "
                   "any board.\nSmall missing tables are solved in memory. Ctrl-C stops it.",
    .example = "mntb serve --port 8088\n"
               "curl 'http://127.0.0.1:8088/standard?fen=7k/8/8/8/8/8/8/R6K_w'",
};

static mntb_status read_between(const char *text, int least, int most, int *target,
                                mntb_error *error)
{
    int64_t number;
    mntb_status status = cli_read_integer(text, least, most, &number, error);
    if (status == MNTB_OK)
        *target = (int)number;
    return status;
}

static mntb_status read_port(const char *text, void *target, mntb_error *error)
{
    return read_between(text, 0, MAX_PORT, target, error);
}

static mntb_status read_squares(const char *text, void *target, mntb_error *error)
{
    return read_between(text, 0, MNTB_MAX_SQUARES, target, error);
}

static mntb_status read_connections(const char *text, void *target, mntb_error *error)
{
    return read_between(text, 1, MAX_CONNECTIONS, target, error);
}

static mntb_status read_idle(const char *text, void *target, mntb_error *error)
{
    return read_between(text, 1, MAX_IDLE_SECONDS, target, error);
}

/* It goes into a header. */
static mntb_status read_origin(const char *text, void *target, mntb_error *error)
{
    for (const char *c = text; *c; c++)
        if (*c <= ' ' || *c > '~')
            return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                             "give * or one origin, such as http://localhost:5173");
    return cli_read_text(text, target, error);
}

static void announce(const listener *address)
{
    bool v6 = strchr(address->host, ':');
    printf("http://%s%s%s:%d/\n", v6 ? "[" : "", address->host, v6 ? "]" : "", address->port);
    fflush(stdout);
    cli_note("serving the explorer%s; Ctrl-C stops it",
             address->loopback ? "" : " to the network, with no password");
}

/* Every thread inherits the blocked signals, so they arrive here alone. */
static int serve_until_stopped(http_server *server)
{
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
    json_object_seed(0);
    if (!http_start(server)) {
        cli_note("cannot start the HTTP server: out of memory, threads or file descriptors");
        return EXIT_ENVIRONMENT;
    }
    announce(&server->listener);
    int received;
    sigwait(&stops, &received);
    shelf_stop(server->shelf);
    http_stop(server);
    return EXIT_DONE;
}

static int serve(http_server *server, const shelf_options *boards)
{
    if (mntb_open(NULL, &server->empty, NULL) != MNTB_OK)
        return cli_no_memory();
    server->shelf = shelf_open(boards);
    int code = server->shelf ? serve_until_stopped(server) : cli_no_memory();
    if (server->shelf)
        shelf_close(server->shelf);
    mntb_close(server->empty);
    return code;
}

int main(int argc, char **argv)
{
    const char *host = "127.0.0.1", *dir = NULL;
    int port = 8088;
    http_server server = {.max_connections = 256, .idle_seconds = 30};
    shelf_options boards = {.max_squares = 64 * 64, .memory = UINT64_C(1) << 30};
    const cli_option options[] = {
        {"port", "P", "the port, or 0 for any free one (default: 8088)", read_port, &port},
        {"host", "ADDRESS", "where to listen (default: 127.0.0.1)", cli_read_text, &host},
        cli_dir_option(&dir),
        {"max-squares", "N", "the largest board solved on demand (default: 4096)", read_squares,
         &boards.max_squares},
        {"memory", "SIZE", "for solves and open tables together (default: 1G)", cli_read_size,
         &boards.memory},
        {"connections", "N", "the most at once (default: 256)", read_connections,
         &server.max_connections},
        {"idle", "SECONDS", "close a connection that is silent this long (default: 30)", read_idle,
         &server.idle_seconds},
        {"allow-origin", "URL", "let pages from this origin, or * for any, call the API",
         read_origin, &server.allowed_origin},
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return cli_finish(arguments.exit_code);
    boards.search_path = cli_search_path(dir);

    mntb_error error;
    if (listener_open(host, port, &server.listener, &error) != MNTB_OK)
        return cli_fail(&error);
    return cli_finish(serve(&server, &boards));
}

/* mntb serve: the explorer and its HTTP API. */
#include "base/error.h"
#include "base/system/resources.h"
#include "cli/options.h"
#include "cli/report.h"
#include "cli/rules.h"
#include "generate/on_demand.h"
#include "http.h"

#include <jansson.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    MAX_PORT = 65535,
    MAX_CONNECTIONS = 10000,
    MAX_IDLE_SECONDS = 86400
};

static const cli_usage usage = {
    .synopsis = "mntb serve [OPTION...]",
    .description = "Serves the explorer, and an API like that of Lichess's tablebase server, for "
                   "any ending.\nSmall missing tables are solved in memory. Ctrl-C stops it.",
    .example = "mntb serve --port 8088\n"
               "curl 'http://127.0.0.1:8088/standard?fen=7k/8/8/8/8/8/8/R6K_w'",
};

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
    server->site.stopping = true;
    table_cache_stop(server->site.tables);
    http_stop(server);
    return EXIT_DONE;
}

static int serve(http_server *server, const table_cache_options *limits)
{
#ifdef __GLIBC__
    /* With a heap for each thread, memory that one frees is of no use to the others. */
    mallopt(M_ARENA_MAX, 1);
#endif
    site *shared = &server->site;
    shared->max_squares = limits->max_squares;
    bool opened = mntb_open(NULL, &shared->empty, NULL) == MNTB_OK &&
                  (shared->tables = table_cache_open(limits));
    int code = opened ? serve_until_stopped(server) : cli_no_memory();
    if (opened)
        table_cache_close(shared->tables);
    mntb_close(shared->empty);
    return code;
}

static uint64_t default_memory(void)
{
    uint64_t usual = UINT64_C(1) << 30, share = system_memory() / 2;
    return share < usual ? share : usual;
}

int main(int argc, char **argv)
{
    cli_start();
    const char *host = "127.0.0.1", *dir = NULL;
    int port = 8088;
    cli_rules rules = {0};
    http_server server = {.max_connections = 256, .idle_seconds = 30};
    /* A slow solve takes half the processors, so that requests are still answered. */
    table_cache_options limits = {
        .max_squares = 64 * 64, .threads = (system_threads(0) + 1) / 2, .memory = default_memory()};
    const cli_option options[] = {
        {"port", "P", "the port, or 0 for any free one (default: 8088)", cli_read_range,
         &(cli_range){0, MAX_PORT, &port}},
        {"host", "ADDRESS", "where to listen (default: 127.0.0.1)", cli_read_text, &host},
        cli_dir_option(&dir),
        {"variants", "FILE", "more variants, in Fairy-Stockfish's variants.ini format",
         cli_read_text, &server.site.variants_path},
        cli_rule_option(&rules),
        {"max-squares", "N",
         "solve on demand what costs as much as KRvK on N squares (default: 4096)", cli_read_range,
         &(cli_range){0, MNTB_MAX_SQUARES, &limits.max_squares}},
        {"memory", "SIZE", "for solves and open tables together (default: 1G)", cli_read_size,
         &limits.memory},
        {"connections", "N", "the most at once (default: 256)", cli_read_range,
         &(cli_range){1, MAX_CONNECTIONS, &server.max_connections}},
        {"idle", "SECONDS", "close a connection that is silent this long (default: 30)",
         cli_read_range, &(cli_range){1, MAX_IDLE_SECONDS, &server.idle_seconds}},
        {"allow-origin", "URL", "let pages from this origin, or * for any, call the API",
         read_origin, &server.allowed_origin},
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return cli_finish(arguments.exit_code);
    limits.max_squares = limits.max_squares ? limits.max_squares : ON_DEMAND_NOTHING;
    limits.search_path = cli_search_path(dir);
    server.site.dir = dir;
    server.site.rule = rules.rule;

    mntb_error error;
    const char *path = server.site.variants_path;
    bool ready = (!path || variants_read(path, &server.site.variants, &error) == MNTB_OK) &&
                 listener_open(host, port, &server.listener, &error) == MNTB_OK;
    int code = ready ? serve(&server, &limits) : cli_fail(&error);
    variants_free(server.site.variants);
    return cli_finish(code);
}

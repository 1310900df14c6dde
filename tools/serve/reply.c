#include "reply.h"

#include "embedded.h"
#include "encoder.h"
#include "routes.h"
#include "rules.h"
#include "shapes.h"

#include <stdio.h>
#include <string.h>

#define TEXT_TYPE "text/plain; charset=utf-8"
#define PAGE_POLICY                                                                                \
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

/* Seconds to wait for a solve. The page asks again, and shows the progress meanwhile. */
#define PAGE_TIMEOUT 0.25
#define LICHESS_TIMEOUT 60

typedef enum route_kind {
    FOR_PAGE, /* failures are JSON, and an unfinished solve is 202 */
    DOWNLOAD,
    LICHESS
} route_kind;

typedef struct route {
    const char *path;
    route_handler *handle;
    route_kind kind;
} route;

static const route routes[] = {
    {"/api/position", api_position, FOR_PAGE}, {"/api/read", api_read, FOR_PAGE},
    {"/api/line", api_line, FOR_PAGE},         {"/api/pgn", api_pgn, DOWNLOAD},
    {"/api/game", api_game, FOR_PAGE},         {"/api/review", api_review, DOWNLOAD},
    {"/api/study", api_study, FOR_PAGE},       {"/api/heat", api_heat, FOR_PAGE},
    {"/api/board", api_board, FOR_PAGE},       {"/api/start", api_start, FOR_PAGE},
    {"/api/endings", api_endings, FOR_PAGE},   {"/api/longest", api_longest, FOR_PAGE},
    {"/api/variants", api_variants, FOR_PAGE}, {0},
};

/* These paths follow the name of a variant, or "standard". */
static const route lichess_routes[] = {
    {"", lichess_position, LICHESS}, {"/mainline", lichess_mainline, LICHESS}, {0}};

void reply_add_header(reply *answer, const char *name, const char *value)
{
    if (!answer->response || MHD_add_response_header(answer->response, name, value) == MHD_YES)
        return;
    MHD_destroy_response(answer->response);
    answer->response = NULL;
}

static reply reply_of(unsigned code, const char *type, const void *bytes, size_t size,
                      enum MHD_ResponseMemoryMode mode)
{
    reply answer = {code, MHD_create_response_from_buffer(size, (void *)bytes, mode)};
    reply_add_header(&answer, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    return answer;
}

reply reply_text(unsigned code, const char *text)
{
    char line[sizeof(mntb_error) + 1];
    snprintf(line, sizeof line, "%s\n", text);
    return reply_of(code, TEXT_TYPE, line, strlen(line), MHD_RESPMEM_MUST_COPY);
}

static unsigned code_of(mntb_status status)
{
    switch (status) {
    case MNTB_OK:
        return MHD_HTTP_OK;
    case MNTB_INVALID_ARGUMENT:
    case MNTB_BAD_SYNTAX:
    case MNTB_OVER_LIMIT:
    case MNTB_ILLEGAL_POSITION:
    case MNTB_UNSUPPORTED_MATERIAL:
        return MHD_HTTP_BAD_REQUEST;
    case MNTB_MISSING_TABLE:
        return MHD_HTTP_NOT_FOUND;
    case MNTB_OUT_OF_MEMORY:
    case MNTB_INTERRUPTED:
        return MHD_HTTP_SERVICE_UNAVAILABLE;
    default:
        return MHD_HTTP_INTERNAL_SERVER_ERROR;
    }
}

static reply no_memory(void)
{
    return reply_text(MHD_HTTP_SERVICE_UNAVAILABLE, "not enough memory for the reply");
}

static reply reply_with_body(const exchange *request, mntb_status status)
{
    if (status != MNTB_OK)
        return reply_text(code_of(status), request->error.message);
    if (request->body.failed)
        return no_memory();
    reply answer = reply_of(MHD_HTTP_OK, request->type, request->body.bytes, request->body.size,
                            MHD_RESPMEM_MUST_COPY);
    if (*request->file_name) {
        char value[sizeof request->file_name + 32];
        snprintf(value, sizeof value, "attachment; filename=\"%s\"", request->file_name);
        reply_add_header(&answer, MHD_HTTP_HEADER_CONTENT_DISPOSITION, value);
    }
    return answer;
}

static reply reply_as_lichess(exchange *request, mntb_status status)
{
    reply answer = reply_with_body(request, status);
    reply_add_header(&answer, MHD_HTTP_HEADER_VARY, MHD_HTTP_HEADER_ACCEPT);
    return answer;
}

static mntb_status describe_failure(exchange *request, mntb_status status)
{
    const mntb_ending *ending = &request->ending;
    if (status == MNTB_INTERRUPTED && request->reference.solving)
        return exchange_merge(request,
                              json_pack("{si si so sf}", "files", ending->board.files, "ranks",
                                        ending->board.ranks, "material", json_material(ending),
                                        "progress", request->reference.progress));
    mntb_status added = exchange_set(request, "error", cli_json_text(request->error.message));
    if (added == MNTB_OK && status == MNTB_MISSING_TABLE && ending->material.men)
        return exchange_set(request, "command", json_command(request, ending));
    return added;
}

static reply reply_with_document(exchange *request, mntb_status status)
{
    unsigned code = status == MNTB_INTERRUPTED && request->reference.solving ? MHD_HTTP_ACCEPTED
                                                                             : code_of(status);
    if (status != MNTB_OK)
        status = describe_failure(request, status);
    size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(3);
    char *text = status == MNTB_OK ? json_dumps(request->document, flags) : NULL;
    if (!text)
        return no_memory();
    reply answer = reply_of(code, JSON_TYPE, text, strlen(text), MHD_RESPMEM_MUST_COPY);
    free(text);
    return answer;
}

/* `variant` is the one that the path names, if it does. */
static reply run_route(const route *chosen, exchange *request, const char *variant)
{
    request->type = preferred_type(
        MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, MHD_HTTP_HEADER_ACCEPT));
    request->timeout = chosen->kind == FOR_PAGE ? PAGE_TIMEOUT : LICHESS_TIMEOUT;
    request->tablebase = request->site->empty;
    if (chosen->kind != LICHESS && !(request->document = json_object()))
        return no_memory();
    mntb_status status = rules_read(request, variant);
    if (status == MNTB_OK)
        status = chosen->handle(request);
    reply answer = chosen->kind == FOR_PAGE  ? reply_with_document(request, status)
                   : chosen->kind == LICHESS ? reply_as_lichess(request, status)
                                             : reply_with_body(request, status);
    exchange_free(request);
    return answer;
}

static const route *find_route(const route *known, const char *path)
{
    while (known->path && strcmp(path, known->path) != 0)
        known++;
    return known->path ? known : NULL;
}

static reply reply_with_file(const embedded_file *file)
{
    reply answer =
        reply_of(MHD_HTTP_OK, file->type, file->bytes, file->size, MHD_RESPMEM_PERSISTENT);
    reply_add_header(&answer, "Content-Security-Policy", PAGE_POLICY);
    reply_add_header(&answer, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache");
    return answer;
}

reply reply_to(struct MHD_Connection *connection, const char *path, const form *posted,
               const site *shared)
{
    exchange request = {
        .connection = connection, .form = posted, .site = shared, .rule = shared->rule};
    char name[64] = "";
    int length = 0;
    sscanf(path, "/%63[^/.]%n", name, &length);
    const route *found = find_route(lichess_routes, path + length);
    if (found && !strcmp(name, "standard")) {
        if (request.rule == MNTB_OWN_RULE) /* Lichess's clients expect it, whatever the board */
            request.rule = MNTB_FIFTY_MOVES;
        return run_route(found, &request, NULL);
    }
    if (found && rules_is_variant(shared, name))
        return run_route(found, &request, name);
    if ((found = find_route(routes, path)))
        return run_route(found, &request, exchange_parameter(&request, "variant").text);
    for (const embedded_file *file = embedded_files; file->path; file++)
        if (!strcmp(strcmp(path, "/") ? path : "/index.html", file->path))
            return reply_with_file(file);
    return reply_text(MHD_HTTP_NOT_FOUND,
                      "no such page: the explorer is at /, and the API at /standard?fen=FEN");
}

#include "reply.h"

#include "embedded.h"
#include "routes.h"

#include <stdio.h>
#include <string.h>

#define JSON_TYPE "application/json"
#define TEXT_TYPE "text/plain; charset=utf-8"
#define PAGE_POLICY                                                                                \
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

/* Seconds to wait for a solve. The page asks again, and shows the progress meanwhile. */
#define PAGE_PATIENCE 0.25
#define LICHESS_PATIENCE 60

typedef struct route {
    const char *path;
    route_handler *handle;
    bool for_page; /* failures are JSON, and an unfinished solve is 202 */
} route;

static const route routes[] = {
    {"/standard", lichess_standard, false},
    {"/standard/mainline", lichess_mainline, false},
    {"/api/position", api_position, true},
    {"/api/line", api_line, true},
    {"/api/pgn", api_pgn, false},
    {"/api/heat", api_heat, true},
    {"/api/board", api_board, true},
    {"/api/longest", api_longest, true},
    {0},
};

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

static reply reply_with_document(exchange *request, mntb_status status)
{
    unsigned code = request->loan.solving ? MHD_HTTP_ACCEPTED : code_of(status);
    if (request->loan.solving)
        status = exchange_merge(request, json_pack("{si si sf}", "files", request->board.files,
                                                   "ranks", request->board.ranks, "progress",
                                                   request->loan.progress));
    else if (status != MNTB_OK)
        status = exchange_set(request, "error", json_message(request->error.message));
    size_t flags = JSON_COMPACT | JSON_REAL_PRECISION(3);
    char *text = status == MNTB_OK ? json_dumps(request->document, flags) : NULL;
    if (!text)
        return no_memory();
    reply answer = reply_of(code, JSON_TYPE, text, strlen(text), MHD_RESPMEM_MUST_COPY);
    free(text);
    return answer;
}

static reply run_route(const route *chosen, exchange *request)
{
    request->type = JSON_TYPE;
    request->patience = chosen->for_page ? PAGE_PATIENCE : LICHESS_PATIENCE;
    if (!(request->document = json_object()))
        return no_memory();
    mntb_status status = chosen->handle(request);
    reply answer =
        chosen->for_page ? reply_with_document(request, status) : reply_with_body(request, status);
    shelf_return(request->shelf, &request->loan);
    json_decref(request->document);
    mntb_buffer_free(&request->body);
    return answer;
}

static reply reply_with_file(const embedded_file *file)
{
    reply answer =
        reply_of(MHD_HTTP_OK, file->type, file->bytes, file->size, MHD_RESPMEM_PERSISTENT);
    reply_add_header(&answer, "Content-Security-Policy", PAGE_POLICY);
    reply_add_header(&answer, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache");
    return answer;
}

reply reply_to(struct MHD_Connection *connection, const char *path, shelf *boards,
               mntb_tablebase *empty)
{
    for (const route *known = routes; known->path; known++)
        if (!strcmp(path, known->path))
            return run_route(
                known, &(exchange){.connection = connection, .shelf = boards, .tablebase = empty});
    for (const embedded_file *file = embedded_files; file->path; file++)
        if (!strcmp(strcmp(path, "/") ? path : "/index.html", file->path))
            return reply_with_file(file);
    return reply_text(MHD_HTTP_NOT_FOUND,
                      "no such page: the explorer is at /, and the API at /standard?fen=FEN");
}

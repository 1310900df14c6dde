#include "exchange.h"

#include <microhttpd.h>
#include <string.h>

enum {
    MAX_LINE_PLIES = 4000
};

parameter exchange_parameter(const exchange *request, const char *name)
{
    parameter found = {0};
    MHD_lookup_connection_value_n(request->connection, MHD_GET_ARGUMENT_KIND, name, strlen(name),
                                  &found.text, &found.length);
    return found;
}

mntb_status exchange_require(exchange *request, const char *name, parameter *found)
{
    *found = exchange_parameter(request, name);
    if (found->text)
        return MNTB_OK;
    return MNTB_FAIL(&request->error, MNTB_BAD_SYNTAX, "the parameter '%s' is missing", name);
}

mntb_status exchange_borrow(exchange *request, mntb_board board)
{
    request->board = board;
    mntb_status status =
        shelf_borrow(request->shelf, board, request->patience, &request->loan, &request->error);
    if (status == MNTB_OK)
        request->tablebase = request->loan.tablebase;
    return status;
}

mntb_status exchange_probe(exchange *request, const mntb_position *position, mntb_value *value)
{
    mntb_status status = mntb_probe(request->tablebase, position, value, &request->error);
    if (status != MNTB_MISSING_TABLE || (status = exchange_borrow(request, position->board)))
        return status;
    return mntb_probe(request->tablebase, position, value, &request->error);
}

mntb_status exchange_rank_moves(exchange *request, const mntb_position *position,
                                mntb_ranked_move **moves, size_t *count)
{
    size_t capacity = (size_t)position->board.files + (size_t)position->board.ranks + 8;
    *count = 0;
    if (!(*moves = calloc(capacity, sizeof **moves)))
        return mntb_no_memory(&request->error, "the moves");
    return mntb_rank_moves(request->tablebase, position, *moves, capacity, count, &request->error);
}

mntb_status exchange_best_line(exchange *request, const mntb_position *position, mntb_value value,
                               mntb_move **moves, size_t *count)
{
    *moves = NULL;
    *count = 0;
    if (value.plies <= 0)
        return MNTB_OK;
    if (value.plies > MAX_LINE_PLIES)
        return MNTB_FAIL(&request->error, MNTB_OVER_LIMIT,
                         "the line has %d plies, and the server's limit is %d: use 'mntb line'",
                         (int)value.plies, MAX_LINE_PLIES);
    if (!(*moves = calloc((size_t)value.plies, sizeof **moves)))
        return mntb_no_memory(&request->error, "the line");
    return mntb_best_line(request->tablebase, position, *moves, (size_t)value.plies, count,
                          &request->error);
}

mntb_status exchange_set(exchange *request, const char *key, json_t *value)
{
    bool failed = json_object_set_new(request->document, key, value) != 0;
    return failed ? mntb_no_memory(&request->error, "the reply") : MNTB_OK;
}

mntb_status exchange_merge(exchange *request, json_t *object)
{
    bool failed = json_object_update(request->document, object) != 0;
    json_decref(object);
    return failed ? mntb_no_memory(&request->error, "the reply") : MNTB_OK;
}

json_t *json_message(const char *text)
{
    json_t *message = json_string(text);
    char *ascii = message ? NULL : strdup(text);
    if (!ascii)
        return message;
    for (char *c = ascii; *c; c++)
        if ((unsigned char)*c > '~')
            *c = '?';
    message = json_string(ascii);
    free(ascii);
    return message;
}

json_t *json_fen(const mntb_position *position)
{
    mntb_buffer fen = {0};
    mntb_write_fen(&fen, position);
    json_t *text = fen.failed ? NULL : json_stringn((const char *)fen.bytes, fen.size);
    mntb_buffer_free(&fen);
    return text;
}

void json_push(json_t **array, json_t *item)
{
    if (json_array_append_new(*array, item) == 0)
        return;
    json_decref(*array);
    *array = NULL;
}

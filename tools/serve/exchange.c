#include "exchange.h"

#include "generate/on_demand.h"
#include "rules.h"

#include <microhttpd.h>
#include <string.h>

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

mntb_status exchange_open_ending(exchange *request, const mntb_ending *ending)
{
    table_cache *tables = request->site->tables;
    table_cache_release(tables, &request->reference);
    request->ending = *ending;
    rules_options rules = rules_as_options(request, ending->variant);
    mntb_status status =
        table_cache_acquire(tables, &(table_request){*ending, rules.text, request->timeout},
                            &request->reference, &request->error);
    request->tablebase = status == MNTB_OK ? request->reference.tablebase : request->site->empty;
    return status;
}

mntb_status exchange_open_position(exchange *request, const mntb_position *position)
{
    if (position->piece_count <= 2)
        return MNTB_OK;
    if (position->piece_count > MNTB_MAX_MEN)
        return MNTB_FAIL(&request->error, MNTB_UNSUPPORTED_MATERIAL,
                         "%s has %d men, and no table has more than %d",
                         mntb_material_name(position).text, position->piece_count, MNTB_MAX_MEN);
    mntb_ending ending = on_demand_ending_of(position);
    return exchange_open_ending(request, &ending);
}

mntb_status exchange_probe(exchange *request, const mntb_position *position, mntb_value *value)
{
    mntb_status status = mntb_check_position(position, &request->error);
    if (status == MNTB_OK)
        status = exchange_open_position(request, position);
    return status ? status : mntb_probe(request->tablebase, position, value, &request->error);
}

mntb_status exchange_rank_moves(exchange *request, const mntb_position *position,
                                mntb_ranked_move **moves, size_t *count)
{
    size_t capacity = mntb_move_bound(position);
    *count = 0;
    if (!(*moves = calloc(capacity, sizeof **moves)))
        return mntb_no_memory(&request->error, "the moves");
    return mntb_rank_moves(request->tablebase, position, *moves, capacity, count, &request->error);
}

mntb_status exchange_best_line(exchange *request, const mntb_position *position, mntb_value value,
                               size_t most_plies, mntb_move **moves, size_t *count)
{
    size_t plies = value.plies > 0 ? (size_t)value.plies : 0, all;
    plies = plies < most_plies ? plies : most_plies;
    *moves = NULL;
    *count = 0;
    if (plies > MAX_LINE_PLIES)
        return MNTB_FAIL(&request->error, MNTB_OVER_LIMIT,
                         "the line has %zu plies, and the server's limit is %d: use 'mntb line'",
                         plies, MAX_LINE_PLIES);
    if (!(*moves = calloc(plies + 1, sizeof **moves)))
        return mntb_no_memory(&request->error, "the line");
    mntb_status status =
        mntb_best_line(request->tablebase, position, *moves, plies, &all, &request->error);
    if (status == MNTB_OK)
        *count = all < plies ? all : plies;
    return status;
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

void exchange_free(exchange *request)
{
    table_cache_release(request->site->tables, &request->reference);
    mntb_free_variant(request->owned);
    json_decref(request->document);
    mntb_buffer_free(&request->body);
}

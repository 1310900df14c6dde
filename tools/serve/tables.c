#include "tables.h"

#include "chess/counting.h"
#include "generate/on_demand.h"
#include "probe/table_id.h"
#include "rules.h"

static bool is_open(const exchange *request, const mntb_ending *ending)
{
    const mntb_ending *open = &request->ending;
    return request->reference.tablebase && open->variant == ending->variant &&
           mntb_same_board(open->board, ending->board) &&
           mntb_same_rule(open->rule, ending->rule) &&
           !memcmp(&open->material, &ending->material, sizeof open->material);
}

mntb_status tables_open(exchange *request, const mntb_ending *ending)
{
    if (is_open(request, ending))
        return MNTB_OK;
    table_cache *cache = request->site->tables;
    table_cache_release(cache, &request->reference);
    request->ending = *ending;
    request->absence.status = MNTB_OK;
    rules_options rules = rules_as_options(request, ending->variant);
    mntb_status status =
        table_cache_acquire(cache, &(table_request){*ending, rules.text, request->timeout},
                            &request->reference, &request->error);
    mntb_tablebase *found = request->reference.tablebase;
    request->tablebase = found ? found : request->site->empty;
    if (status != MNTB_MISSING_TABLE)
        return status;
    request->absence = request->error;
    return MNTB_OK;
}

mntb_status tables_fail(exchange *request)
{
    if (request->absence.status == MNTB_OK)
        return MNTB_FAIL(&request->error, MNTB_MISSING_TABLE, "no table answers the position");
    request->error = request->absence;
    return request->error.status;
}

mntb_status tables_require(exchange *request, const mntb_ending *ending)
{
    mntb_status status = tables_open(request, ending);
    return status == MNTB_OK && request->absence.status ? tables_fail(request) : status;
}

mntb_status tables_open_for(exchange *request, const mntb_position *position)
{
    mntb_error absence = {.status = MNTB_OK};
    if (position->piece_count > MNTB_MAX_MEN) {
        mntb_set_error(&absence, MNTB_UNSUPPORTED_MATERIAL,
                       "%s has %d men, and no table has more than %d",
                       mntb_material_name(position).text, position->piece_count, MNTB_MAX_MEN);
    } else if (position->piece_count > 2) {
        mntb_ending ending = on_demand_ending_of(position);
        ending.rule = mntb_rule_of(position);
        if (mntb_check_ending(&ending, &absence) == MNTB_OK)
            return tables_open(request, &ending);
    }
    request->ending = (mntb_ending){0};
    request->absence = absence;
    return MNTB_OK;
}

typedef struct move_visit {
    exchange *request;
    const mntb_position *position;
    mntb_status status;
} move_visit;

static bool open_after(void *context, mntb_move move)
{
    move_visit *visit = context;
    if (move.promotion || mntb_captured_by(visit->position, move) != MNTB_NOBODY) {
        mntb_position next = *visit->position;
        mntb_make_move(&next, move);
        visit->status = tables_open_for(visit->request, &next);
    }
    return visit->status == MNTB_OK;
}

/* All the endings of a board share a tablebase, so the tables of the moves stay in it. */
mntb_status tables_open_for_moves(exchange *request, const mntb_position *position)
{
    move_visit visit = {request, position, tables_open_for(request, position)};
    if (visit.status != MNTB_OK || !request->absence.status ||
        position->piece_count > MNTB_MAX_MEN + 1)
        return visit.status;
    mntb_visit_legal_moves(position, open_after, &visit);
    return visit.status ? visit.status : tables_open_for(request, position);
}

bool tables_cover(const exchange *request, const mntb_position *position)
{
    mntb_value value;
    if (position->piece_count > MNTB_MAX_MEN)
        return false;
    if (mntb_probe(request->tablebase, position, &value, NULL) == MNTB_OK)
        return true;
    mntb_ending ending = on_demand_ending_of(position);
    mntb_table_id id = mntb_id_of_ending(&ending);
    const mntb_statistics *statistics;
    return mntb_get_dtz_statistics(request->tablebase, &id, mntb_name_rule(mntb_rule_of(position)),
                                   &statistics, NULL) == MNTB_OK;
}

mntb_status tables_assess(exchange *request, const mntb_position *position,
                          mntb_assessment *assessment)
{
    *assessment = (mntb_assessment){.result = MNTB_RESULT_UNKNOWN};
    mntb_status status = mntb_check_position(position, &request->error);
    if (status != MNTB_OK || (status = tables_open_for_moves(request, position)))
        return status;
    status = mntb_assess(request->tablebase, position, assessment, &request->error);
    if (!lacks_table(status))
        return status;
    *assessment = (mntb_assessment){.result = MNTB_RESULT_UNKNOWN};
    return MNTB_OK;
}

#include "generate/longest.h"

#include "base/error.h"
#include "generate/endings.h"
#include "generate/in_memory.h"
#include "probe/table_id.h"

static const mntb_longest_win NO_WIN = {.plies = -1};

/* ---- Choosing what to solve ---- */

static bool is_left_to_theorem(const mntb_ending *ending, mntb_tablebase *tables, uint64_t memory)
{
    if (!mntb_is_krk(ending))
        return false;
    if (mntb_check_ending(ending, NULL) != MNTB_OK)
        return true;
    mntb_cost cost = mntb_estimate(ending, (mntb_workload){false, 1, 1});
    const mntb_statistics *statistics;
    return (cost.seconds > LONGEST_MOST_SECONDS || cost.memory > memory) &&
           in_memory_statistics(tables, ending, &statistics, NULL) == MNTB_MISSING_TABLE;
}

static mntb_status leave_to_theorems(const batch_request *request, longest_result *results,
                                     size_t count, mntb_error *error)
{
    uint64_t memory = request->limits.memory ? request->limits.memory : plan_default_memory();
    mntb_tablebase *tables;
    mntb_status status = mntb_open(request->search_path, &tables, error);
    for (size_t i = 0; i < count && status == MNTB_OK; i++)
        if (is_left_to_theorem(&results[i].ending, tables, memory))
            results[i].source = LONGEST_LEFT_TO_THEOREM;
    mntb_close(tables);
    return status;
}

static mntb_count_rule rule_for(const longest_request *request, const mntb_ending *ending)
{
    return mntb_resolve_rule(ending->variant, ending->board, request->rule);
}

/* The ending of the table that has the answer. */
static mntb_ending measured(const longest_request *request, const mntb_ending *ending)
{
    mntb_metric metric = request->dtz ? MNTB_DTZ : MNTB_DTM;
    return endings_of_metric(ending, metric, rule_for(request, ending)).endings[0];
}

static mntb_status begin(batch *work, const longest_request *request, const longest_result *results,
                         size_t count, mntb_error *error)
{
    ending_list asked = {calloc(count + 1, sizeof *asked.endings), 0};
    if (!asked.endings)
        return mntb_no_memory(error, "the list of tables");
    for (size_t i = 0; i < count; i++)
        if (results[i].source != LONGEST_LEFT_TO_THEOREM)
            asked.endings[asked.count++] = measured(request, &results[i].ending);
    batch_request wanted = request->batch;
    wanted.whole_tables = request->dtz;
    mntb_status status = batch_begin(work, &wanted, asked.endings, asked.count, error);
    free(asked.endings);
    return status;
}

/* ---- Distances to zeroing ---- */

/* Goes on to the next placement of all the men but one. False after the last. */
static bool next_placement(mntb_position *position, int lifted)
{
    for (int man = 0; man < position->piece_count; man++) {
        mntb_square *square = &position->pieces[man].square;
        if (man == lifted)
            continue;
        if (++square->file < position->board.files)
            return true;
        square->file = 0;
        if (++square->rank < position->board.ranks)
            return true;
        square->rank = 0;
    }
    return false;
}

/* A table's header has a position only for its very longest win, so this searches for another. */
static mntb_status find_position(mntb_tablebase *tables, const mntb_ending *ending, mntb_rule rule,
                                 mntb_longest_win *win, mntb_error *error)
{
    mntb_position position = mntb_men_of(ending, MNTB_WHITE);
    position.rule = rule;
    for (int man = 0; man < position.piece_count; man++)
        position.pieces[man].square = (mntb_square){0};
    int32_t area = mntb_area(ending->board), wanted = mntb_dtz_code(win->plies, true), square;
    int lifted = ending->material.white_men; /* Black's king */
    int32_t *codes = calloc((size_t)area, sizeof *codes);
    if (!codes)
        return mntb_no_memory(error, "a slice");
    mntb_status status;
    do {
        status = mntb_probe_dtz_slice(tables, &position, lifted, codes, (size_t)area, error);
        for (square = 0; square < area && codes[square] != wanted;)
            square++;
    } while (status == MNTB_OK && square == area && next_placement(&position, lifted));
    free(codes);
    if (status == MNTB_OK && square == area)
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE,
                         "the statistics of %s count a win that the table does not hold",
                         mntb_table_material(ending).text);
    position.pieces[lifted].square = mntb_square_of(ending->board, square);
    memcpy(win->pieces, position.pieces, sizeof win->pieces);
    return status;
}

static mntb_status read_dtz(mntb_tablebase *tables, mntb_rule rule, longest_result *result,
                            mntb_error *error)
{
    mntb_table_id id = mntb_id_of_ending(&result->ending);
    const mntb_statistics *statistics;
    mntb_status status = mntb_get_dtz_statistics(tables, &id, rule, &statistics, error);
    const mntb_wins *wins = status == MNTB_OK ? &statistics->wins[MNTB_WHITE] : NULL;
    if (!wins || wins->longest_plies < 0)
        return status;
    int32_t longest = wins->longest_plies / 2, horizon = statistics->horizon[MNTB_WHITE];
    mntb_longest_win *win = longest > horizon ? &result->cursed : &result->win;
    win->plies = longest;
    memcpy(win->pieces, wins->longest, sizeof win->pieces);
    for (int32_t plies = horizon; longest > horizon && plies > 0; plies--)
        if (wins->histogram[mntb_dtz_code(plies, true)]) {
            result->win.plies = plies;
            return find_position(tables, &result->ending, rule, &result->win, error);
        }
    return MNTB_OK;
}

/* ---- The results ---- */

/* The batch has the wins of the stored ending, whose colours and board may lie the other way. */
static void read_dtm(const batch *work, size_t task, longest_result *result)
{
    mntb_longest_win wins[2] = {work->wins[task][MNTB_WHITE], work->wins[task][MNTB_BLACK]};
    mntb_orient_wins(&result->ending, wins);
    result->win = wins[MNTB_WHITE];
}

static void collect(batch *work, const longest_request *request, longest_result *result)
{
    mntb_ending ending = measured(request, &result->ending);
    size_t task = plan_find(&work->plan, &ending);
    if (!task_has_table(&work->plan.tasks[task]))
        return;
    mntb_error error;
    if (!request->dtz) {
        read_dtm(work, task, result);
    } else if (read_dtz(work->tablebase, request->rule, result, &error) != MNTB_OK) {
        batch_fail(work, &error);
        return;
    }
    result->source = LONGEST_SOLVED;
}

mntb_status longest_begin(batch *work, const longest_request *request, const mntb_ending *endings,
                          size_t count, longest_result *results, mntb_error *error)
{
    *work = (batch){0};
    for (size_t i = 0; i < count; i++) {
        results[i] = (longest_result){endings[i], LONGEST_FAILED, NO_WIN, NO_WIN};
        if (request->dtz && rule_for(request, &endings[i]).counting == MNTB_COUNT_OTHER)
            return MNTB_FAIL(error, MNTB_UNSUPPORTED_MATERIAL,
                             "the variant's count is not modelled, so no distance to zeroing is "
                             "known under it: choose another --rule");
    }
    mntb_status status =
        request->theorems ? leave_to_theorems(&request->batch, results, count, error) : MNTB_OK;
    if (status == MNTB_OK && (status = begin(work, request, results, count, error)) == MNTB_OK)
        batch_survey(work);
    return status;
}

mntb_status longest_finish(batch *work, const longest_request *request, longest_result *results,
                           size_t count, mntb_error *error)
{
    batch_run(work);
    mntb_set_cache_size(work->tablebase, MNTB_DEFAULT_CACHE_SIZE);
    for (size_t i = 0; i < count; i++)
        if (results[i].source != LONGEST_LEFT_TO_THEOREM)
            collect(work, request, &results[i]);
    return batch_finish(work, error);
}

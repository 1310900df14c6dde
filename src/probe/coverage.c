/* All the tables of a board: which there are, and loading them ahead of a search. */
#include "base/progress.h"
#include "probe/arguments.h"
#include "probe/entries.h"
#include "probe/expansion.h"

typedef struct board_survey {
    mntb_tablebase *tablebase;
    mntb_ending ending;
    mntb_count_rule rule;
    void (*visit)(struct board_survey *survey, const mntb_ending *stored, bool present);
    mntb_status status;
    mntb_error *error;

    mntb_coverage coverage;
    mntb_progress progress;
    int tables, loaded;
} board_survey;

/* An ending whose pawns have no rank to stand on needs no table. */
static bool visit_material(void *context, mntb_material material)
{
    board_survey *survey = context;
    survey->ending.material = material;
    mntb_ending ending = mntb_dtz_ending(&survey->ending, survey->rule);
    mntb_ending stored = mntb_stored_ending(&ending, NULL);
    mntb_status possible = mntb_check_ending(&stored, NULL);
    if (possible != MNTB_UNSUPPORTED_MATERIAL)
        survey->visit(survey, &stored, !possible && mntb_has_table(survey->tablebase, &stored));
    return !survey->status;
}

static mntb_status survey_board(board_survey *survey, const mntb_variant *variant, mntb_board board,
                                int men)
{
    survey->ending = (mntb_ending){board, .variant = variant ? variant : &mntb_orthodox};
    mntb_status status = mntb_check_board(board.files, board.ranks, survey->error);
    if (status || (status = mntb_check_variant_board(survey->ending.variant, board, survey->error)))
        return status;
    mntb_visit_materials(survey->ending.variant, men, visit_material, survey);
    return survey->status;
}

static void count_table(board_survey *survey, const mntb_ending *stored, bool present)
{
    int men = stored->material.men;
    survey->tables += present;
    if (present && men > survey->coverage.largest)
        survey->coverage.largest = men;
    if (!present && men <= survey->coverage.complete)
        survey->coverage.complete = men - 1;
}

mntb_status mntb_get_dtz_coverage(mntb_tablebase *tablebase, const mntb_variant *variant,
                                  mntb_board board, mntb_rule rule, mntb_coverage *coverage,
                                  mntb_error *error)
{
    if (!tablebase || !coverage)
        return MNTB_FAIL_NULL(error);
    board_survey survey = {tablebase, .visit = count_table,
                           .rule = mntb_resolve_rule(variant, board, rule), .error = error,
                           .coverage = {tablebase->max_men, 2}};
    mntb_status status = survey_board(&survey, variant, board, tablebase->max_men);
    *coverage = survey.coverage;
    return status;
}

mntb_status mntb_get_coverage(mntb_tablebase *tablebase, const mntb_variant *variant,
                              mntb_board board, mntb_coverage *coverage, mntb_error *error)
{
    return mntb_get_dtz_coverage(tablebase, variant, board, MNTB_NO_RULE, coverage, error);
}

static mntb_status pin_block(mntb_cached_table *table, uint32_t number, mntb_error *error)
{
    mntb_status status = mntb_hold_block(table, number, error);
    if (status)
        return status;
    bool pinned = mntb_cache_pin(table->cache, &table->slots[number]);
    mntb_slot_leave(&table->slots[number]);
    if (!pinned)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "the cache is too small to preload %s",
                         mntb_name_of_ending(&table->table->contents.ending).text);
    return MNTB_OK;
}

static void load_table(board_survey *survey, const mntb_ending *stored, bool present)
{
    mntb_entry *entry;
    if (!present ||
        (survey->status = mntb_require_entry(survey->tablebase, stored, &entry, survey->error)))
        return;
    mntb_cached_table *table = mntb_table_of(entry);
    mntb_ending_name name = mntb_name_of_ending(stored);
    uint32_t blocks = table->table->contents.blocks;
    /* An expansion serves in place of the blocks, but for KRvK's, which give its rectangles. */
    bool is_expanded = false;
    for (uint32_t block = 0; block < blocks && !is_expanded && !survey->status; block++) {
        double done = (survey->loaded + (double)block / blocks) / survey->tables;
        if (!mntb_go_on(survey->progress, name.text, done < 1 ? done : 1))
            survey->status = MNTB_FAIL(survey->error, MNTB_INTERRUPTED, "preloading was stopped");
        else if (!block && !table->is_krk && table->longest_plies <= UINT8_MAX + MNTB_SLICE_ILLEGAL)
            is_expanded = mntb_expand(table, &entry->legality, MNTB_DISTANCES, 1);
        if (!survey->status && !is_expanded)
            survey->status = pin_block(table, block, survey->error);
    }
    if (!survey->status && table->is_krk)
        mntb_expand(table, &entry->legality, MNTB_DISTANCES, 1);
    survey->loaded++;
}

mntb_status mntb_preload(mntb_tablebase *tablebase, const mntb_variant *variant, mntb_board board,
                         int men, const mntb_progress *progress, mntb_error *error)
{
    if (!tablebase)
        return MNTB_FAIL_NULL(error);
    men = men < tablebase->max_men ? men : tablebase->max_men;
    board_survey survey = {tablebase, .visit = count_table, .error = error,
                           .progress = progress ? *progress : (mntb_progress){0}};
    mntb_status status = survey_board(&survey, variant, board, men);
    survey.visit = load_table;
    return status ? status : survey_board(&survey, variant, board, men);
}

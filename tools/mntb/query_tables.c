#include "query_tables.h"

#include "base/error.h"
#include "chess/counting.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "notation/notation.h"
#include "query_words.h"

#include <stdio.h>
#include <string.h>

/* Setting the limit of men has the tablebase remember which tables are missing. */
mntb_status query_open_tables(query_tables *tables, mntb_error *error)
{
    mntb_status status = mntb_open(cli_search_path(tables->dir), &tables->tablebase, error);
    if (status == MNTB_OK && !(tables->theory = theory_open(tables->tablebase)))
        return mntb_no_memory(error, "the tablebase");
    return status ? status : mntb_set_max_men(tables->tablebase, MNTB_MAX_MEN, error);
}

void query_close_tables(query_tables *tables)
{
    theory_close(tables->theory);
    mntb_close(tables->tablebase);
    mntb_buffer_free(&tables->tried);
}

/* ---- Missing tables ---- */

mntb_status query_solve(const query_tables *tables, const mntb_position *position,
                        mntb_progress progress, mntb_error *error)
{
    mntb_buffer words = {0};
    mntb_generate_options options = {
        .progress = progress,
        .command_options =
            cli_generate_options(&words, tables->rules, mntb_variant_of(position), tables->dir)};
    mntb_status status = mntb_solve_on_demand_for(tables->tablebase, position, &options, error);
    mntb_buffer_free(&words);
    if (status != MNTB_MISSING_TABLE || !theory_answers_for(tables->tablebase, position))
        return status;
    mntb_status small =
        theory_solve_small_table(tables->tablebase, position->board, progress, error);
    return small ? small : status;
}

mntb_status query_solve_with_bar(const query_tables *tables, const mntb_position *position,
                                 mntb_error *error)
{
    cli_progress bar = cli_progress_start();
    mntb_status status = query_solve(tables, position, cli_progress_callback(&bar), error);
    cli_progress_clear(&bar);
    return status;
}

typedef struct tried_ending {
    const mntb_variant *variant;
    mntb_board board;
    mntb_count_rule rule;
    mntb_material_text material;
} tried_ending;

bool query_is_new_ending(query_tables *tables, const mntb_position *position)
{
    tried_ending ending = {mntb_variant_of(position), position->board, mntb_rule_of(position),
                           mntb_material_name(position)};
    const tried_ending *tried = (const tried_ending *)tables->tried.bytes;
    for (size_t i = tables->tried.size / sizeof ending; i-- > 0;)
        if (tried[i].variant == ending.variant && mntb_same_board(tried[i].board, ending.board) &&
            mntb_same_rule(tried[i].rule, ending.rule) &&
            !strcmp(tried[i].material.text, ending.material.text))
            return false;
    mntb_buffer_append(&tables->tried, &ending, sizeof ending);
    return true;
}

/* ---- Answers ---- */

static bool is_all_known(const mntb_assessment *assessment)
{
    return assessment->known == (MNTB_KNOWN_OUTCOME | MNTB_KNOWN_PLIES | MNTB_KNOWN_DTZ);
}

/* The quick way to one move, which does not look at the later ones. False unless the move is seen
 * to keep the position's draw or its mate. */
static bool find_one_move(mntb_tablebase *tablebase, const mntb_position *position,
                          query_answer *answer)
{
    move_ranking *ranking = &answer->ranking;
    mntb_value own = answer->assessment.value, reply;
    int found;
    if ((own.outcome != MNTB_DRAW && !query_mates_in_time(position, &answer->assessment)) ||
        !(ranking->moves = mntb_buffer_reserve(&ranking->memory, sizeof *ranking->moves)) ||
        mntb_best_move(tablebase, position, &ranking->moves->move, &found, NULL) || !found)
        return false;
    ranking->moves->assessment = answer->assessment;
    ranking->count = 1;
    mntb_position next = *position;
    mntb_make_move(&next, ranking->moves->move);
    return mntb_probe(tablebase, &next, &reply, NULL) == MNTB_OK &&
           reply.plies == own.plies - (own.outcome != MNTB_DRAW);
}

static mntb_status ask_theory(const query_tables *tables, const mntb_position *position,
                              size_t most, query_answer *answer, mntb_error *error)
{
    move_ranking *ranking = &answer->ranking;
    answer->source = theory_has_small_table(tables->tablebase, position->board)
                         ? QUERY_THEOREM
                         : QUERY_BOUNDS_ALONE;
    mntb_status status =
        theory_assess(tables->theory, position, &answer->assessment, &ranking->memory, error);
    size_t count = status ? 0 : ranking->memory.size / sizeof *ranking->moves;
    ranking->moves = (mntb_assessed_move *)ranking->memory.bytes;
    ranking->count = count < most ? count : most;
    ranking->memory.size = 0;
    return status;
}

mntb_status query_look_up(const query_tables *tables, const mntb_position *position, size_t most,
                          query_answer *answer, mntb_error *error)
{
    if (theory_answers_for(tables->tablebase, position))
        return ask_theory(tables, position, most, answer, error);
    answer->source = QUERY_TABLES;
    mntb_status status = mntb_assess(tables->tablebase, position, &answer->assessment, error);
    if (status == MNTB_OK && most == 1 && find_one_move(tables->tablebase, position, answer))
        return MNTB_OK;
    if (status != MNTB_OK)
        answer->assessment = (mntb_assessment){.result = MNTB_RESULT_UNKNOWN};
    mntb_status ranked = rank_moves(tables->tablebase, position, most, &answer->ranking, error);
    return ranked ? ranked : status;
}

bool query_best_attains(const mntb_position *position, const query_answer *answer)
{
    const mntb_assessment *own = &answer->assessment, *best = &answer->ranking.moves->assessment;
    if (!answer->ranking.count)
        return true;
    if (best->result != own->result)
        return false;
    if (query_mates_in_time(position, own))
        return best->value.plies == own->value.plies;
    return own->known & best->known & MNTB_KNOWN_DTZ && best->dtz == own->dtz;
}

bool query_is_complete(const mntb_position *position, const query_answer *answer)
{
    if (answer->source != QUERY_TABLES)
        return answer->source == QUERY_THEOREM;
    for (size_t i = 0; i < answer->ranking.count; i++)
        if (!is_all_known(&answer->ranking.moves[i].assessment))
            return false;
    return is_all_known(&answer->assessment) && query_best_attains(position, answer);
}

mntb_status query_find_line(const query_tables *tables, const query_answer *answer,
                            const mntb_position *position, best_line *line, mntb_error *error)
{
    if (answer->source == QUERY_TABLES)
        return find_best_line(tables->tablebase, position, line, error);
    mntb_status status = theory_line(tables->theory, position, &line->memory, error);
    line->moves = (mntb_move *)line->memory.bytes;
    line->count = status ? 0 : line->memory.size / sizeof *line->moves;
    line->memory.size = 0;
    return status;
}

mntb_status query_ask(query_tables *tables, const mntb_position *position, size_t most,
                      query_answer *answer, mntb_error *error)
{
    mntb_status status = query_look_up(tables, position, most, answer, error);
    bool could_know_more = status == MNTB_OK && !query_is_complete(position, answer) &&
                           position->piece_count <= MNTB_MAX_MEN;
    if (status != MNTB_MISSING_TABLE && !(could_know_more && query_is_new_ending(tables, position)))
        return status;
    mntb_error refusal;
    bool is_first = could_know_more || query_is_new_ending(tables, position);
    bool is_refused = query_solve_with_bar(tables, position, &refusal) != MNTB_OK;
    status = query_look_up(tables, position, most, answer, error);
    if (is_refused && status == MNTB_MISSING_TABLE) {
        *error = refusal;
        return refusal.status;
    }
    bool is_exact = answer->source == QUERY_THEOREM && is_all_known(&answer->assessment);
    if (is_refused && is_first && status == MNTB_OK && !is_exact)
        cli_note("not all is known: %s", refusal.message);
    return status;
}

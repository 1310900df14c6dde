#include "query_tables.h"

#include "base/error.h"
#include "chess/builtin.h"
#include "cli/progress.h"
#include "generate/on_demand.h"
#include "notation/text.h"
#include "probe/search_path.h"

#include <stdio.h>
#include <string.h>

/* The value is quoted for a shell if it has to be. */
static void put_option(mntb_buffer *out, const char *name, const char *value, size_t length)
{
    bool plain = true;
    for (const char *at = value; at < value + length; at++)
        plain &= is_word_char(*at) || is_one_of(*at, "./_-");
    mntb_buffer_format(out, " --%s %s", name, plain ? "" : "'");
    for (const char *at = value; at < value + length; at++)
        mntb_put_text(out, *at == '\'' ? "'\\''" : (char[]){*at, '\0'});
    mntb_put_text(out, plain ? "" : "'");
}

static void put_rule_options(mntb_buffer *out, const cli_rules *rules, const mntb_variant *variant)
{
    const mntb_variant *builtin;
    if (variant->name && rules->variants_file &&
        mntb_find_variant(variant->name, &builtin, NULL) != MNTB_OK)
        put_option(out, "variants", rules->variants_file, strlen(rules->variants_file));
    if (variant->name)
        put_option(out, "variant", variant->name, strlen(variant->name));
    for (int i = 0; i < 26; i++)
        if (rules->fairies[i])
            mntb_buffer_format(out, " --fairy %c=%s", 'A' + i, rules->fairies[i]);
}

const char *query_generate_options(mntb_buffer *words, const cli_rules *rules,
                                   const mntb_variant *variant, const char *dir)
{
    put_rule_options(words, rules, variant);
    mntb_folder first = {0};
    if (dir && mntb_next_folder(dir, &first))
        put_option(words, "dir", first.start, first.length);
    return words->size && !words->failed ? (const char *)words->bytes + 1 : NULL;
}

mntb_status query_solve(const query_tables *tables, const mntb_position *position,
                        mntb_progress progress, mntb_error *error)
{
    mntb_buffer words = {0};
    on_demand_options options = {
        .progress = progress,
        .rules =
            query_generate_options(&words, tables->rules, mntb_variant_of(position), tables->dir)};
    mntb_rescan(tables->tablebase);
    mntb_status status = on_demand_solve_for(tables->tablebase, position, &options, error);
    mntb_buffer_free(&words);
    return status;
}

/* Says whether a question that came to `status` should be asked again. */
static bool supplied(const query_tables *tables, const mntb_position *position, mntb_status *status,
                     mntb_error *error)
{
    if (*status != MNTB_MISSING_TABLE || !tables->solves)
        return false;
    cli_progress bar = cli_progress_start();
    *status = query_solve(tables, position, cli_progress_callback(&bar), error);
    cli_progress_clear(&bar);
    return *status == MNTB_OK;
}

/* The value is that of the best move, so the position needs no probe of its own. Where one move is
 * wanted, the best line gives it without looking at the rest, unless the position is drawn. */
static mntb_status rank(mntb_tablebase *tablebase, const mntb_position *position, size_t most,
                        query_ranking *ranking, mntb_error *error)
{
    mntb_ranked_move *best = ranking->moves;
    size_t plies = 0;
    mntb_status status =
        most == 1 ? mntb_best_line(tablebase, position, &best->move, 1, &plies, error) : MNTB_OK;
    ranking->count = 1;
    best->value = (mntb_value){plies % 2 ? MNTB_WIN : MNTB_LOSS, (int32_t)plies};
    if (status == MNTB_OK && !plies)
        status = mntb_rank_moves(tablebase, position, best, most, &ranking->count, error);
    ranking->count = ranking->count < most ? ranking->count : most;
    if (ranking->count)
        ranking->value = best->value;
    else if (mntb_in_check(position, position->side_to_move))
        ranking->value = (mntb_value){MNTB_LOSS, 0};
    else
        ranking->value = (mntb_value){MNTB_DRAW, -1};
    return status;
}

mntb_status query_rank(const query_tables *tables, const mntb_position *position, size_t most,
                       query_ranking *ranking, mntb_error *error)
{
    size_t possible = most > 1 ? mntb_move_bound(position) : 1;
    most = most < possible ? most : possible;
    ranking->moves = mntb_buffer_reserve(&ranking->memory, (most + 1) * sizeof *ranking->moves);
    if (!ranking->moves)
        return mntb_no_memory(error, "the list of moves");
    mntb_status status = rank(tables->tablebase, position, most, ranking, error);
    if (supplied(tables, position, &status, error))
        status = rank(tables->tablebase, position, most, ranking, error);
    return status;
}

mntb_status query_line(const query_tables *tables, const mntb_position *position, mntb_value value,
                       mntb_move **moves, size_t *count, mntb_error *error)
{
    size_t capacity = value.plies > 0 ? (size_t)value.plies : 0;
    *moves = calloc(capacity + 1, sizeof **moves);
    if (!*moves)
        return mntb_no_memory(error, "the line");
    mntb_status status =
        mntb_best_line(tables->tablebase, position, *moves, capacity, count, error);
    if (supplied(tables, position, &status, error))
        status = mntb_best_line(tables->tablebase, position, *moves, capacity, count, error);
    if (status == MNTB_OK && *count != capacity)
        return MNTB_FAIL(error, MNTB_CORRUPT_FILE, "the table's line does not match its distance");
    return status;
}

const char *query_outcome_name(mntb_outcome outcome)
{
    return outcome == MNTB_WIN ? "win" : outcome == MNTB_LOSS ? "loss" : "draw";
}

query_words query_distance_words(mntb_value value)
{
    query_words words;
    int moves = query_moves_to_mate(value);
    snprintf(words.text, sizeof words.text, "%d move%s (%d %s)", moves, moves == 1 ? "" : "s",
             (int)value.plies, value.plies == 1 ? "ply" : "plies");
    return words;
}

query_words query_verdict(const mntb_position *position, mntb_value value)
{
    query_words words;
    const char *side = mntb_colour_name(position->side_to_move);
    if (value.outcome == MNTB_DRAW)
        snprintf(words.text, sizeof words.text, "%s to move: a draw%s.", side,
                 mntb_has_legal_move(position) ? "" : " by stalemate");
    else if (value.plies == 0)
        snprintf(words.text, sizeof words.text, "%s to move: a loss by checkmate (0 plies).", side);
    else
        snprintf(words.text, sizeof words.text, "%s to move: a %s, with mate in %.48s.", side,
                 query_outcome_name(value.outcome), query_distance_words(value).text);
    return words;
}

/* mntb review: the mistakes in the endings of a file of games, one game at a time. */
#include "base/error.h"
#include "chess/counting.h"
#include "cli/report.h"
#include "commands.h"
#include "inspect/review/game.h"
#include "query.h"
#include "query_tables.h"
#include "query_words.h"

#include <inttypes.h>

static const cli_usage usage = {
    "mntb review GAMES.pgn [OPTION...]",
    "Judges every move that a table answers for, and writes the games with marks: \"??\" gives up\n"
    "half a point or more, \"?\" a cursed result, \"?!\" costs moves, and \"!\" is an only move. "
    "TSV\n"
    "and JSON have a row for each mistake. Small missing tables are solved; - is standard input.",
    "mntb review games.pgn > annotated.pgn\n"
    "mntb review games.pgn --format tsv",
    1, 1};

typedef struct reviewer {
    query_tables tables;
    query_file file;
    cli_rows rows;
    move_ranking ranking;
    mntb_buffer reviews, pgn;
    uint64_t games, printed, judged, unjudged; /* the last two count moves in endings */
} reviewer;

static void put_mistake(reviewer *self, const mntb_pgn_game *game, size_t ply,
                        const mntb_position *position, const reviewed_move *review)
{
    cli_rows *rows = &self->rows;
    cli_put_number(rows, "game", (int64_t)self->games);
    cli_put_number(rows, "line", (int64_t)self->file.line);
    cli_put_text(rows, "white", mntb_game_tag(game, "White"));
    cli_put_text(rows, "black", mntb_game_tag(game, "Black"));
    cli_put_number(rows, "ply", (int64_t)ply + 1);
    cli_put_fen(rows, "fen", position);
    cli_put_text(rows, "uci", mntb_move_to_uci(position, review->played.move).text);
    cli_put_text(rows, "san", mntb_move_san(position, review->played.move).text);
    cli_put_text(rows, "mark", mark_symbol(review->verdict.mark));
    cli_put_optional(rows, "cost", review->verdict.cost, review->verdict.cost);
    cli_put_text(rows, "result", mntb_result_name(review->played.assessment.result));
    cli_put_text(rows, "best", mntb_move_to_uci(position, review->best.move).text);
    cli_put_text(rows, "best_san", mntb_move_san(position, review->best.move).text);
    cli_put_text(rows, "best_result", mntb_result_name(review->best.assessment.result));
    cli_put_rule(rows, mntb_rule_of(position));
    cli_put_variant(rows, self->tables.rules, position->variant);
    cli_end_row(rows);
}

/* A table that is too large to solve only leaves its moves unjudged. */
static mntb_status judge_game(reviewer *self, const mntb_pgn_game *game, reviewed_move *reviews,
                              mntb_error *error)
{
    mntb_position position = game->start;
    for (size_t i = 0; i < game->count; i++) {
        bool is_ending = position.piece_count <= MNTB_MAX_MEN;
        if (is_ending && query_is_new_ending(&self->tables, &position))
            query_solve_with_bar(&self->tables, &position, NULL);
        mntb_status status = review_move(self->tables.tablebase, &position, game->moves[i],
                                         &self->ranking, &reviews[i], error);
        if (status != MNTB_OK)
            return status;
        self->judged += reviews[i].is_judged;
        self->unjudged += is_ending && !reviews[i].is_judged && !mntb_is_null_move(game->moves[i]);
        if (is_mistake(&reviews[i]) && self->rows.format != FORMAT_TEXT)
            put_mistake(self, game, i, &position, &reviews[i]);
        mntb_play_ply(&position, game->moves[i]);
    }
    return MNTB_OK;
}

static mntb_status review_game(reviewer *self, const mntb_pgn_game *game, mntb_error *error)
{
    reviewed_move *reviews =
        mntb_buffer_reserve(&self->reviews, (game->count + 1) * sizeof *reviews);
    if (!reviews)
        return mntb_no_memory(error, "the review");
    mntb_status status = judge_game(self, game, reviews, error);
    if (status != MNTB_OK || self->rows.format != FORMAT_TEXT)
        return status;
    self->pgn.size = 0;
    write_reviewed_game(&self->pgn, game, reviews);
    if (self->pgn.failed)
        return mntb_no_memory(error, "the game");
    printf("%s%s", self->printed++ ? "\n" : "", (const char *)self->pgn.bytes);
    return MNTB_OK;
}

/* A game that cannot be read is reported and left out, and the rest go on. */
static int review_file(reviewer *self, cli_format format)
{
    self->rows =
        cli_start_rows(format, "game line white black ply fen uci san mark cost result best "
                               "best_san best_result rule " CLI_VARIANT_COLUMNS);
    for (mntb_line record; query_next_record(&self->file, &record);) {
        mntb_pgn_game game;
        mntb_error error;
        self->games++;
        if (mntb_read_game(record.text, record.length, &self->file.records.options, &game,
                           &error) ||
            review_game(self, &game, &error))
            query_blame(&self->file, &error);
        else
            query_warn(&self->file, game.warning);
        mntb_free_game(&game);
    }
    if (self->unjudged || (self->games && !self->judged))
        cli_note("%" PRIu64 " moves were judged; %" PRIu64 " with up to %d men had no table (see "
                 "'mntb generate')",
                 self->judged, self->unjudged, MNTB_MAX_MEN);
    int printed = cli_finish_rows(&self->rows), code = query_close_file(&self->file);
    return printed ? printed : code;
}

int run_review(int argc, char **argv)
{
    cli_rules rules = {0};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON};
    reviewer self = {.tables.rules = &rules};
    const cli_option options[] = {
        CLI_VARIANT_OPTIONS(&rules),
        cli_rule_option(&rules),
        {"format", "F", "text (PGN; default), tsv or json", cli_read_format, &format},
        cli_dir_option(&self.tables.dir),
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    mntb_read_options reading = {0};
    mntb_error error;
    bool failed = query_load_rules(&rules, &reading, &error) ||
                  query_open_tables(&self.tables, &error) ||
                  query_open_file(&self.file, arguments.operands[0], &reading, &error);
    int code = failed ? cli_fail(&error) : review_file(&self, format.chosen);
    query_close_tables(&self.tables);
    cli_free_rules(&rules);
    mntb_buffer_free(&self.ranking.memory);
    mntb_buffer_free(&self.reviews);
    mntb_buffer_free(&self.pgn);
    return code;
}

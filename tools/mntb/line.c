/* mntb line: both sides' best moves until mate. */
#include "inspect/review/line.h"
#include "chess/counting.h"
#include "cli/report.h"
#include "commands.h"
#include "query.h"
#include "query_tables.h"
#include "query_words.h"

static const cli_usage usage = {
    "mntb line POSITION [OPTION...]",
    "Writes best play to mate as PGN, with \"!\" on each only move. It is a shortest mate against\n"
    "the longest defence, unless the move-count rule calls for a zeroing move first. The position\n"
    "may have any form that probe reads. A draw gives a game with no moves.",
    "mntb line '7k/8/8/8/8/8/8/R6K w' > mate.pgn\n"
    "mntb line 'White: Ka1, Rc4; Black: Kd5' --board 8x10 --format tsv",
    1, CLI_ANY};

static void put_rules(cli_rows *rows, const mntb_position *position, const cli_rules *rules)
{
    cli_put_rule(rows, mntb_rule_of(position));
    cli_put_variant(rows, rules, position->variant);
}

/* JSON names the rules once, beside the line. */
static int print_moves(cli_rows rows, const mntb_pgn_game *game, const mntb_assessment *assessment,
                       const cli_rules *rules)
{
    mntb_position position = game->start;
    for (size_t i = 0; i < game->count; i++) {
        cli_put_number(&rows, "ply", (int64_t)i + 1);
        cli_put_text(&rows, "uci", mntb_move_to_uci(&position, game->moves[i]).text);
        cli_put_text(&rows, "san", mntb_move_san(&position, game->moves[i]).text);
        cli_put_number(&rows, "plies_left", (int64_t)(game->count - i - 1));
        cli_put_text(&rows, "mark",
                     mark_symbol(game->marks && game->marks[i].glyph ? MARK_ONLY : MARK_NONE));
        if (rows.format == FORMAT_TSV) {
            cli_put_optional(&rows, "plies_at_most", query_has_bound(assessment),
                             assessment->value.plies - (int64_t)i - 1);
            put_rules(&rows, &position, rules);
        }
        cli_end_row(&rows);
        mntb_make_move(&position, game->moves[i]);
    }
    return cli_finish_rows(&rows);
}

static int print_tsv(const mntb_pgn_game *game, const mntb_assessment *assessment,
                     const cli_rules *rules)
{
    const char *columns = "ply uci san plies_left mark plies_at_most rule " CLI_VARIANT_COLUMNS;
    return print_moves(cli_start_rows(FORMAT_TSV, columns), game, assessment, rules);
}

static int print_json(const mntb_pgn_game *game, const mntb_assessment *assessment,
                      const cli_rules *rules)
{
    cli_rows object = cli_start_object(FORMAT_JSON, "");
    cli_put_fen(&object, "fen", &game->start);
    query_put_assessment(&object, assessment);
    put_rules(&object, &game->start, rules);
    print_moves(cli_start_member(&object, "line"), game, assessment, rules);
    cli_end_row(&object);
    return cli_finish_rows(&object);
}

static int print_pgn(mntb_pgn_game game, const mntb_assessment *assessment)
{
    bool is_plain =
        assessment->value.outcome == MNTB_DRAW || query_surely_in_time(&game.start, assessment);
    char comment[2 * sizeof(query_words)];
    snprintf(comment, sizeof comment, "%s%s%s", query_verdict(&game.start, assessment).text,
             is_plain ? "" : " ", is_plain ? "" : query_ruling(&game.start, assessment).text);
    game.comment = comment;
    game.tags =
        &(mntb_tag){"Event", query_has_bound(assessment) ? "Play to a proved bound" : "Best play"};
    game.tag_count = 1;
    game.result = mntb_game_result(assessment->value.outcome, game.start.side_to_move);
    mntb_buffer out = {0};
    mntb_write_game(&out, &game);
    int code = out.failed ? cli_no_memory() : EXIT_DONE;
    if (code == EXIT_DONE)
        fwrite(out.bytes, 1, out.size, stdout);
    mntb_buffer_free(&out);
    return code;
}

/* A line may reach a smaller ending whose table the first move did not need. */
static mntb_status find_line(const query_tables *tables, const query_answer *answer,
                             const mntb_position *position, best_line *line, mntb_error *error)
{
    mntb_status status = query_find_line(tables, answer, position, line, error);
    if (answer->source != QUERY_TABLES)
        return status;
    if (status == MNTB_MISSING_TABLE) {
        mntb_status solved = query_solve_with_bar(tables, position, error);
        status = find_best_line(tables->tablebase, position, line, solved ? NULL : error);
    }
    return status ? status : mark_only_moves(tables->tablebase, position, line, error);
}

static int print_line(query_tables *tables, const mntb_position *position, cli_format format)
{
    mntb_error error;
    query_answer answer = {0};
    best_line line = {0};
    int code;
    if (query_ask(tables, position, 1, &answer, &error) ||
        find_line(tables, &answer, position, &line, &error)) {
        code = cli_fail(&error);
    } else {
        mntb_pgn_game game = {
            .start = *position, .moves = line.moves, .count = line.count, .marks = line.marks};
        code = format == FORMAT_TSV    ? print_tsv(&game, &answer.assessment, tables->rules)
               : format == FORMAT_JSON ? print_json(&game, &answer.assessment, tables->rules)
                                       : print_pgn(game, &answer.assessment);
    }
    free_best_line(&line);
    mntb_buffer_free(&answer.ranking.memory);
    return code;
}

int run_line(int argc, char **argv)
{
    mntb_read_options read_options = {0};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON};
    cli_rules rules = {0};
    query_tables tables = {.rules = &rules};
    const cli_option options[] = {
        query_board_option(&read_options),
        query_game_end_option(&read_options),
        CLI_VARIANT_OPTIONS(&rules),
        cli_rule_option(&rules),
        {"format", "F", "text (PGN; default), tsv or json", cli_read_format, &format},
        cli_dir_option(&tables.dir),
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    mntb_error error;
    mntb_reading reading;
    bool failed = query_load_rules(&rules, &read_options, &error) ||
                  query_read_operands(&arguments, &read_options, &reading, &error) ||
                  query_open_tables(&tables, &error);
    int code = failed ? cli_fail(&error) : print_line(&tables, &reading.position, format.chosen);
    query_close_tables(&tables);
    cli_free_rules(&rules);
    return code;
}

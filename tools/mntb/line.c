/* mntb line: a shortest mate against the longest defence. */
#include "base/error.h"
#include "cli/report.h"
#include "commands.h"
#include "probe/open.h"
#include "query.h"
#include "query_tables.h"

static const cli_usage usage = {
    "mntb line POSITION [OPTION...]",
    "Writes a shortest mate against the longest defence, as PGN. The position may have any form\n"
    "that probe reads. A draw gives a game with no moves.",
    "mntb line '7k/8/8/8/8/8/8/R6K w' > mate.pgn\n"
    "mntb line 'White: Ka1, Rc4; Black: Kd5' --board 8x10 --format tsv",
    1, CLI_ANY};

static void write_tsv(mntb_buffer *out, const mntb_game *game)
{
    mntb_position position = *game->start;
    mntb_buffer_format(out, "ply\tuci\tsan\tplies_left\n");
    for (size_t i = 0; i < game->count; i++) {
        mntb_move move = game->moves[i];
        mntb_buffer_format(out, "%zu\t%s\t%s\t%zu\n", i + 1, mntb_move_to_uci(&position, move).text,
                           mntb_move_san(&position, move).text, game->count - i - 1);
        mntb_make_move(&position, move);
    }
}

static json_t *moves_json(const mntb_game *game)
{
    mntb_position position = *game->start;
    json_t *list = json_array();
    for (size_t i = 0; i < game->count; i++) {
        mntb_move move = game->moves[i];
        if (json_array_append_new(list, json_pack("{ss ss}", "uci",
                                                  mntb_move_to_uci(&position, move).text, "san",
                                                  mntb_move_san(&position, move).text))) {
            json_decref(list);
            return NULL;
        }
        mntb_make_move(&position, move);
    }
    return list;
}

static json_t *game_json(const mntb_game *game, const char *fen)
{
    json_t *plies =
        game->outcome == MNTB_DRAW ? json_null() : json_integer((json_int_t)game->count);
    return json_pack("{ss ss so so}", "fen", fen, "outcome", query_outcome_name(game->outcome),
                     "plies", plies, "line", moves_json(game));
}

static int print_game(const mntb_game *game, cli_format format)
{
    mntb_buffer out = {0};
    if (format == FORMAT_JSON)
        mntb_write_fen(&out, game->start);
    else if (format == FORMAT_TSV)
        write_tsv(&out, game);
    else
        mntb_write_pgn(&out, game);
    int code = EXIT_DONE;
    if (out.failed)
        code = cli_no_memory();
    else if (format == FORMAT_JSON)
        code = cli_print_json(game_json(game, (char *)out.bytes));
    else
        fwrite(out.bytes, 1, out.size, stdout);
    mntb_buffer_free(&out);
    return code;
}

static int print_line(const query_tables *tables, const mntb_position *position, cli_format format)
{
    mntb_error error;
    query_ranking ranking = {0};
    mntb_move *moves = NULL;
    size_t count;
    int code;
    if (query_rank(tables, position, 1, &ranking, &error) == MNTB_OK &&
        query_line(tables, position, ranking.value, &moves, &count, &error) == MNTB_OK) {
        query_words verdict = query_verdict(position, ranking.value);
        code = print_game(
            &(mntb_game){position, moves, count, ranking.value.outcome, "Best play", verdict.text},
            format);
    } else {
        code = cli_fail(&error);
    }
    free(moves);
    mntb_buffer_free(&ranking.memory);
    return code;
}

int run_line(int argc, char **argv)
{
    mntb_read_options read_options = {0};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON};
    const char *dir = NULL;
    cli_rules rules = {0};
    const cli_option options[] = {
        query_board_option(&read_options),
        query_game_end_option(&read_options),
        CLI_VARIANT_OPTIONS(&rules),
        {"format", "F", "text (PGN; default), tsv or json", cli_read_format, &format},
        cli_dir_option(&dir),
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    mntb_error error;
    mntb_reading reading;
    query_tables tables = {.rules = &rules, .dir = dir, .solves = true};
    bool ready =
        query_load_rules(&rules, &read_options, &error) == MNTB_OK &&
        query_read_operands(&arguments, &read_options, &reading, &error) == MNTB_OK &&
        mntb_open_for_any_ending(cli_search_path(dir), &tables.tablebase, &error) == MNTB_OK;
    int code = ready ? print_line(&tables, &reading.position, format.chosen) : cli_fail(&error);
    mntb_close(tables.tablebase);
    cli_free_rules(&rules);
    return code;
}

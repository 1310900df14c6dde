#include "query.h"

#include "base/error.h"
#include "cli/report.h"
#include "generate/on_demand.h"

cli_option query_board_option(mntb_read_options *options)
{
    return (cli_option){"board", "B", "the board of a piece list (default: 8x8); a FEN must agree",
                        cli_read_board, &options->board};
}

cli_option query_game_end_option(mntb_read_options *options)
{
    return (cli_option){"game-end", NULL,
                        "take a PGN game's last position, even if it has a FEN tag", cli_read_flag,
                        &options->game_end};
}

mntb_status query_read_operands(const cli_arguments *arguments, const mntb_read_options *options,
                                mntb_reading *reading, mntb_error *error)
{
    mntb_buffer text = {0};
    for (int i = 0; i < arguments->count; i++)
        mntb_buffer_format(&text, "%s ", arguments->operands[i]);
    mntb_status status =
        text.failed ? mntb_no_memory(error, "the position")
                    : mntb_read_position((char *)text.bytes, text.size, options, reading, error);
    mntb_buffer_free(&text);
    if (status == MNTB_OK && *reading->warning)
        cli_note("warning: %s", reading->warning);
    return status;
}

/* A damaged table matters more than a missing one, and that more than a bad row. */
static int graver(int code, int other)
{
    if (code == EXIT_REFUTED || other == EXIT_REFUTED)
        return EXIT_REFUTED;
    return code > other ? code : other;
}

mntb_status query_open_file(query_file *file, const char *path, const mntb_read_options *options,
                            mntb_error *error)
{
    *file = (query_file){.records.options = *options};
    mntb_status status = mntb_open_lines(&file->records.lines, path, error);
    file->records.lines.answers = stdout;
    return status;
}

bool query_next_position(query_file *file, mntb_reading *reading, mntb_error *error)
{
    const char *name = file->records.lines.name;
    mntb_line record;
    if (ferror(stdout))
        return false;
    if (mntb_next_record(&file->records, &record, error) != MNTB_OK) {
        cli_note("%s: %s", name, error->message);
        file->code = graver(file->code, cli_exit_code(error->status));
        return false;
    }
    if (!record.text) {
        if (!file->line)
            cli_note("warning: %s holds no position", name);
        return false;
    }
    file->line = record.number;
    error->status =
        mntb_read_position(record.text, record.length, &file->records.options, reading, error);
    if (error->status != MNTB_OK)
        query_blame(file, error);
    else if (*reading->warning)
        cli_note("%s, line %llu: warning: %s", name, (unsigned long long)file->line,
                 reading->warning);
    return true;
}

void query_blame(query_file *file, const mntb_error *error)
{
    cli_note("%s, line %llu: %s", file->records.lines.name, (unsigned long long)file->line,
             error->message);
    file->code = graver(file->code, cli_exit_code(error->status));
}

int query_close_file(query_file *file)
{
    mntb_free_records(&file->records);
    return file->code;
}

static mntb_status rank_from_table(mntb_tablebase *tablebase, const mntb_position *position,
                                   size_t most, query_ranking *ranking, mntb_error *error)
{
    mntb_status status = mntb_probe(tablebase, position, &ranking->value, error);
    if (status != MNTB_OK)
        return status;
    ranking->moves[0].value = ranking->value;
    if (most == 1 && ranking->value.outcome != MNTB_DRAW) /* this stops at the first best move */
        status =
            mntb_best_line(tablebase, position, &ranking->moves[0].move, 1, &ranking->count, error);
    else
        status = mntb_rank_moves(tablebase, position, ranking->moves, most, &ranking->count, error);
    ranking->count = ranking->count < most ? ranking->count : most;
    return status;
}

mntb_status query_rank(mntb_tablebase *tablebase, const mntb_position *position, size_t most,
                       query_ranking *ranking, mntb_error *error)
{
    size_t possible = (size_t)position->board.files + (size_t)position->board.ranks + 8;
    most = most < possible ? most : possible;
    ranking->moves = mntb_buffer_reserve(&ranking->memory, most * sizeof *ranking->moves);
    if (!ranking->moves)
        return mntb_no_memory(error, "the list of moves");
    mntb_status status = rank_from_table(tablebase, position, most, ranking, error);
    if (status != MNTB_MISSING_TABLE)
        return status;
    status = supply_table(tablebase, position->board, SUPPLY_MAX_SQUARES, NULL, error);
    return status == MNTB_OK ? rank_from_table(tablebase, position, most, ranking, error) : status;
}

mntb_status query_line(mntb_tablebase *tablebase, const mntb_position *position, mntb_value value,
                       mntb_move **moves, size_t *count, mntb_error *error)
{
    size_t capacity = value.plies > 0 ? (size_t)value.plies : 0;
    *moves = calloc(capacity + 1, sizeof **moves);
    if (!*moves)
        return mntb_no_memory(error, "the line");
    mntb_status status = mntb_best_line(tablebase, position, *moves, capacity, count, error);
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

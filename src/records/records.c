#include "records/records.h"

#include "notation/forms.h"
#include "notation/unicode.h"

static bool holds_fen(mntb_span text)
{
    bool sure;
    mntb_find_placement(text, &sure);
    return sure;
}

/* ---- Lines that hold no position ---- */

/* A spreadsheet's empty row, a rule, or DOS's end-of-file mark. */
static bool is_blank(mntb_span text)
{
    span_skip(&text, " \t,;|\"'-=:\x1a");
    return span_is_empty(text);
}

static bool is_comment(mntb_span text)
{
    if (span_first(text) == ';') /* unless it follows an empty cell */
        return span_length(text) < 2 || is_space(text.at[1]) || !holds_fen(text);
    span_skip(&text, "\"");
    return is_one_of(span_first(text), "#%") || mntb_span_take_prefix(&text, "//") ||
           (mntb_span_take_prefix(&text, "```") && !holds_fen(text)) ||
           mntb_span_take_prefix(&text, "sep=");
}

static bool is_engine_talk(mntb_span text)
{
    span_skip(&text, "<> ");
    return is_lower(span_first(text)) &&
           mntb_span_is_among(mntb_span_take_word(&text),
                              "uci uciok id option setoption isready readyok ucinewgame go info "
                              "bestmove ponderhit stop quit") &&
           !holds_fen(text);
}

/* ---- Spreadsheets ---- */

static mntb_span take_cell(mntb_span *row, char delimiter)
{
    mntb_span cell = {row->at, row->at};
    bool quoting = span_first(*row) == '"';
    for (bool quoted = false; !span_is_empty(*row) && (quoted || *row->at != delimiter); row->at++)
        quoted ^= quoting && *row->at == '"';
    cell.end = row->at;
    span_take_char(row, delimiter);
    return cell;
}

/* "FEN", "start_fen" or "Position (EPD)", but not "FEN: to come". */
static bool names_positions(mntb_span cell)
{
    bool named = false;
    for (span_skip(&cell, "\" "); !span_is_empty(cell); span_skip(&cell, "\" _-()")) {
        mntb_span word = mntb_span_take_name(&cell);
        if (!mntb_span_is_among(word, "fen epd position input start starting initial string"))
            return false;
        named |= mntb_span_is_among(word, "fen epd position input");
    }
    return named;
}

static bool take_heading(mntb_records *records, mntb_span row)
{
    if (memchr(row.at, '/', span_length(row))) /* keeps FENs quick */
        return false;
    mntb_span rest = row;
    mntb_span_take_until(&rest, "\t,;|");
    char delimiter = (char)(span_is_empty(rest) ? '\t' : *rest.at);
    rest = row;
    for (size_t column = 0; !span_is_empty(rest); column++) {
        if (names_positions(take_cell(&rest, delimiter))) {
            records->delimiter = delimiter;
            records->column = column;
            return true;
        }
    }
    return false;
}

/* The cell under the heading. The whole row is the better text if the cell is empty, or if the
 * FEN's side to move is in the next one. */
static mntb_line cell_of(const mntb_records *records, mntb_line line)
{
    mntb_span row = span_of_line(line), cell = row;
    for (size_t column = 0; column <= records->column; column++)
        cell = take_cell(&row, records->delimiter);
    cell = mntb_span_trim(cell);
    span_skip(&row, " \"");
    bool parted = mntb_span_is_among(mntb_span_take_name(&row), "w b white black") &&
                  !memchr(cell.at, ' ', span_length(cell));
    if (span_is_empty(cell) || parted)
        return line;
    return (mntb_line){cell.at, span_length(cell), line.number};
}

/* A quoted cell may run over several lines. So that a stray quote loses nothing, those that hold a
 * position still count as rows. */
static mntb_line take_row(mntb_records *records, mntb_line line)
{
    bool continued = records->in_cell;
    for (size_t i = 0; i < line.length; i++)
        records->in_cell ^= line.text[i] == '"';
    mntb_line cell = cell_of(records, line);
    mntb_reading reading;
    if (!continued)
        return cell;
    if (!holds_fen(span_of_line(cell)) &&
        mntb_read_position(cell.text, cell.length, NULL, &reading, NULL) == MNTB_BAD_SYNTAX)
        return (mntb_line){0};
    records->in_cell = false;
    return cell;
}

/* ---- PGN ---- */

static bool is_tag_named(mntb_span text, const char *name)
{
    if (!mntb_is_pgn_tag(text))
        return false;
    span_skip(&text, "[ ");
    return mntb_span_is(mntb_span_take_name(&text), name);
}

static bool ends_with_result(mntb_span text)
{
    mntb_span word = {text.end, text.end};
    while (word.at > text.at && !is_one_of(word.at[-1], " \t})]"))
        word.at--;
    return mntb_is_pgn_result(word);
}

static bool starts_movetext(mntb_span text)
{
    mntb_span rest = text;
    int32_t number;
    if (is_one_of(span_first(text), "{($") || ends_with_result(text))
        return true;
    return mntb_span_take_number(&rest, &number) && span_first(rest) == '.';
}

/* Games may lack their results and even their moves, and a comment may never close, so the next
 * game or a bare FEN also ends one. */
static bool continues_game(const mntb_open_game *game, mntb_span text)
{
    bool fen = is_tag_named(text, "fen"), event = is_tag_named(text, "event");
    if (game->in_comment)
        return !fen && !event;
    if (mntb_is_pgn_tag(text))
        return !game->in_moves && !(fen && game->has_fen) &&
               !(event && (game->has_event || game->past_tags));
    mntb_span rest = text;
    return (game->in_moves || starts_movetext(text)) &&
           !holds_fen(mntb_span_take_until(&rest, "{;"));
}

/* Says whether the line ends the game. */
static bool add_to_game(mntb_records *records, mntb_line line, mntb_span text)
{
    mntb_open_game *game = &records->game;
    if (!game->first_line) {
        game->first_line = line.number;
        records->game_text.size = 0;
    }
    if (records->game_text.size <= MNTB_MAX_TEXT) {
        mntb_buffer_append(&records->game_text, line.text, line.length);
        mntb_buffer_put(&records->game_text, '\n');
    }
    if (!game->in_comment && mntb_is_pgn_tag(text)) {
        game->has_fen |= is_tag_named(text, "fen");
        game->has_event |= is_tag_named(text, "event");
        return ends_with_result(text) && text.end[-1] != ']';
    }
    game->in_moves = true;
    for (const char *at = text.at; at < text.end; at++) {
        if (!game->in_comment && *at == ';')
            text.end = at;
        else
            game->in_comment = game->in_comment ? *at != '}' : *at == '{';
    }
    return !game->in_comment && ends_with_result(mntb_span_trim(text));
}

static mntb_line close_game(mntb_records *records)
{
    mntb_span text = span_of_buffer(&records->game_text);
    mntb_line record = {text.at, span_length(text), records->game.first_line};
    records->game = (mntb_open_game){0};
    return record;
}

/* ---- The loop ---- */

/* Returns the record that the line completes; its text is NULL if there is none yet. */
static mntb_line take_line(mntb_records *records, mntb_line line)
{
    const mntb_line none = {0};
    mntb_open_game *game = &records->game;
    mntb_span text = span_of_line(line);
    bool too_long = line.length > MNTB_MAX_TEXT;
    if (!too_long && !mntb_is_plain(text))
        text = mntb_make_plain(text, &records->plain);
    text = mntb_span_trim(text);

    if (!too_long && !game->in_comment && (is_blank(text) || is_comment(text))) {
        game->past_tags = game->first_line != 0;
        return none;
    }
    if (game->first_line && !continues_game(game, text)) {
        records->held = line;
        return close_game(records);
    }
    if (game->first_line ||
        (!records->delimiter && (mntb_is_pgn_tag(text) || mntb_is_pgn_opening(text))))
        return add_to_game(records, line, text) ? close_game(records) : none;
    if (too_long)
        return line;
    if (take_heading(records, text))
        return none;
    if (records->delimiter)
        return take_row(records, line);
    return is_engine_talk(text) ? none : line;
}

mntb_status mntb_next_record(mntb_records *records, mntb_line *record, mntb_error *error)
{
    do {
        mntb_line line = records->held;
        records->held.text = NULL;
        mntb_status status = line.text ? MNTB_OK : mntb_next_line(&records->lines, &line, error);
        if (status != MNTB_OK)
            return status;
        if (!line.text) {
            *record = records->game.first_line ? close_game(records) : line;
            return MNTB_OK;
        }
        *record = take_line(records, line);
        if (records->plain.failed || records->game_text.failed)
            return mntb_no_memory(error, "a position's text");
    } while (!record->text);
    return MNTB_OK;
}

void mntb_free_records(mntb_records *records)
{
    mntb_free_lines(&records->lines);
    mntb_buffer_free(&records->plain);
    mntb_buffer_free(&records->game_text);
}

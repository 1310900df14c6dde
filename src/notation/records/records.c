#include "notation/records/records.h"

#include "notation/forms.h"

/* ---- Lines that hold no position ---- */

/* A spreadsheet's empty row, a rule, or DOS's end-of-file mark. */
static bool is_blank(mntb_span text)
{
    span_skip(&text, " \t,;|\"'-=:\x1a");
    return span_is_empty(text);
}

static bool is_comment(const mntb_alphabet *alphabet, mntb_span text)
{
    if (span_first(text) == ';') /* unless it follows an empty cell */
        return span_length(text) < 2 || is_space(text.at[1]) || !mntb_holds_fen(alphabet, text);
    span_skip(&text, "\"");
    return is_one_of(span_first(text), "#%") || mntb_span_take_prefix(&text, "//") ||
           (mntb_span_take_prefix(&text, "```") && !mntb_holds_fen(alphabet, text)) ||
           mntb_span_take_prefix(&text, "sep=");
}

static bool is_engine_talk(const mntb_alphabet *alphabet, mntb_span text)
{
    span_skip(&text, "<> ");
    return is_lower(span_first(text)) &&
           mntb_span_is_among(mntb_span_take_word(&text),
                              "uci uciok id option setoption isready readyok ucinewgame go info "
                              "bestmove ponderhit stop quit") &&
           !mntb_holds_fen(alphabet, text);
}

/* ---- Records of several lines ---- */

static void add_line(mntb_records *records, mntb_line line)
{
    if (!records->first_line) {
        records->first_line = line.number;
        records->length = records->text.size = 0;
    }
    records->length += line.length + 1;
    if (records->text.size <= MNTB_MAX_TEXT) {
        mntb_buffer_append(&records->text, line.text, line.length);
        mntb_buffer_put(&records->text, '\n');
    }
}

/* Ends the open record and returns it. Its text is NULL if none was open. */
static mntb_line close_record(mntb_records *records)
{
    mntb_span text = span_of_buffer(&records->text);
    mntb_line record = {records->first_line ? text.at : NULL, span_length(text),
                        records->first_line};
    records->first_line = 0;
    records->game = (mntb_open_game){0};
    return record;
}

static mntb_line take_game_line(mntb_records *records, mntb_line line, mntb_span text)
{
    if (records->first_line &&
        !mntb_continues_game(&records->game, &records->options, &records->alphabet, text)) {
        mntb_unread_lines(&records->lines, span_of_line(line));
        return close_record(records);
    }
    add_line(records, line);
    return mntb_ends_game(&records->game, text) ? close_record(records) : (mntb_line){0};
}

static bool ends_problems(mntb_span text)
{
    mntb_span first = mntb_span_take_word(&text), last = first;
    while (!span_is_empty(text))
        last = mntb_span_take_word(&text);
    return mntb_popeye_mark_of(first) == MNTB_END_PROBLEM ||
           mntb_span_is_among(last, "endproblem endeproblem");
}

/* Each problem is made to start with BeginProblem, which tells its language. */
static mntb_line take_problem_line(mntb_records *records, mntb_line line, mntb_span text)
{
    mntb_span rest = text, word = mntb_span_take_word(&rest);
    mntb_popeye_mark mark = mntb_popeye_mark_of(word);
    if (mark == MNTB_BEGIN_PROBLEM || mark == MNTB_NEXT_PROBLEM) {
        if (records->first_line) {
            mntb_unread_lines(&records->lines, span_of_line(line));
            return close_record(records);
        }
        if (mark == MNTB_BEGIN_PROBLEM || !records->opening)
            records->opening = to_lower(*word.at) == 'a' ? "AnfangProblem" : "BeginProblem";
        add_line(records, (mntb_line){records->opening, strlen(records->opening), line.number});
        line = (mntb_line){rest.at, span_length(rest), line.number};
    }
    add_line(records, line);
    if (!ends_problems(text))
        return (mntb_line){0};
    records->opening = NULL;
    return close_record(records);
}

/* ---- Rows ---- */

static mntb_status take_row(mntb_records *records, mntb_line line, mntb_line *record,
                            mntb_error *error)
{
    mntb_sheet *sheet = &records->sheet;
    sheet->row.delimiter = sheet->delimiter;
    mntb_status status = mntb_finish_row(&records->lines, line, &sheet->row, error);
    if (status != MNTB_OK)
        return status;
    records->first_line = line.number;
    records->text.size = 0;
    mntb_put_row(&records->text, sheet, &records->alphabet, records->options.problem);
    *record = close_record(records);
    return MNTB_OK;
}

static size_t count_fens(const mntb_alphabet *alphabet, mntb_span text)
{
    size_t count = 0;
    do
        count += mntb_holds_fen(alphabet, mntb_span_take_until(&text, "\n"));
    while (span_take_char(&text, '\n'));
    return count;
}

/* Takes a line that leaves a quote open, in a file that has had no heading. The lines up to the
 * closing quote are one row if they hold a heading or a single FEN. */
static mntb_status take_quoting_line(mntb_records *records, mntb_line line, mntb_line *record,
                                     mntb_error *error)
{
    mntb_row *row = &records->sheet.row;
    row->delimiter = 0;
    mntb_status status = mntb_finish_row(&records->lines, line, row, error);
    if (status != MNTB_OK || mntb_take_heading(&records->sheet))
        return status;
    mntb_span text = span_of_buffer(&row->text);
    if (span_length(text) > line.length && count_fens(&records->alphabet, text) != 1) {
        mntb_unread_lines(&records->lines, (mntb_span){text.at + line.length + 1, text.end});
        text.end = text.at + line.length;
    }
    *record = (mntb_line){text.at, span_length(text), line.number};
    return MNTB_OK;
}

/* A line with a slash is no heading, which saves splitting every FEN into cells. */
static bool take_heading(mntb_records *records, mntb_span text)
{
    mntb_sheet *sheet = &records->sheet;
    sheet->row.delimiter = 0;
    return !memchr(text.at, '/', span_length(text)) &&
           mntb_split_row((mntb_line){text.at, span_length(text), 0}, &sheet->row, NULL) ==
               MNTB_OK &&
           mntb_take_heading(sheet);
}

static bool may_leave_cell_open(const mntb_records *records, mntb_span text)
{
    const char *last = NULL;
    for (const char *at = text.at; (at = memchr(at, '"', (size_t)(text.end - at))); at++)
        last = last ? NULL : at;
    return last && !mntb_holds_fen(&records->alphabet, (mntb_span){last, text.end});
}

static mntb_status take_single_line(mntb_records *records, mntb_line line, mntb_span text,
                                    mntb_line *record, mntb_error *error)
{
    if (records->sheet.delimiter)
        return take_row(records, line, record, error);
    if (is_engine_talk(&records->alphabet, text))
        return MNTB_OK;
    if (may_leave_cell_open(records, span_of_line(line)))
        return take_quoting_line(records, line, record, error);
    *record = line;
    return MNTB_OK;
}

/* ---- The loop ---- */

/* Sets the record if the line completes one. */
static mntb_status take_line(mntb_records *records, mntb_line line, mntb_line *record,
                             mntb_error *error)
{
    const mntb_alphabet *alphabet = &records->alphabet;
    mntb_span text = span_of_line(line);
    bool too_long = line.length > MNTB_MAX_TEXT, in_sheet = records->sheet.delimiter;
    if (!too_long && !mntb_is_plain(text))
        text = mntb_make_plain(text, &records->plain);
    if (!too_long)
        text = mntb_span_trim(text);

    if (records->opening || (!records->first_line && !in_sheet && mntb_is_popeye(text)))
        *record = take_problem_line(records, line, text);
    else if (records->game.in_moves && !records->game.in_comment &&
             (mntb_span_is(text, "--") || (span_first(text) == ';' && is_comment(alphabet, text))))
        add_line(records, line);
    else if (!too_long && !records->game.in_comment &&
             (is_blank(text) || is_comment(alphabet, text)))
        records->game.past_tags = records->first_line != 0;
    else if (records->first_line ||
             (!in_sheet && (mntb_is_pgn_tag(text) || mntb_is_pgn_opening(text))))
        *record = take_game_line(records, line, text);
    else if (too_long)
        *record = line;
    else if (!take_heading(records, text))
        return take_single_line(records, line, text, record, error);
    return MNTB_OK;
}

mntb_status mntb_next_record(mntb_records *records, mntb_line *record, mntb_error *error)
{
    if (!records->lines.number)
        records->alphabet =
            mntb_alphabet_of(records->options.variant ? records->options.variant : &mntb_orthodox);
    *record = (mntb_line){0};
    for (bool ended = false; !ended && !record->text;) {
        mntb_line line;
        mntb_status status = mntb_next_line(&records->lines, &line, error);
        ended = !line.text;
        if (status == MNTB_OK && ended)
            *record = close_record(records);
        else if (status == MNTB_OK)
            status = take_line(records, line, record, error);
        if (status != MNTB_OK)
            return status;
        if (records->plain.failed || records->text.failed)
            return mntb_no_memory(error, "a position's text");
        if (records->first_line && records->length > MNTB_MAX_SKIPPED)
            return MNTB_FAIL(error, MNTB_OVER_LIMIT,
                             "the game or problem on line %llu has not ended after %d MiB, so the "
                             "rest is not read",
                             (unsigned long long)records->first_line, MNTB_MAX_SKIPPED >> 20);
    }
    return MNTB_OK;
}

void mntb_free_records(mntb_records *records)
{
    mntb_free_lines(&records->lines);
    mntb_free_row(&records->sheet.row);
    mntb_buffer_free(&records->plain);
    mntb_buffer_free(&records->text);
}

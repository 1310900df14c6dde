/* What follows a FEN's fields: moves to play, EPD operations, a stipulation or a remark. */
#include "notation/forms.h"

mntb_status mntb_read_counter(mntb_parser *parser, mntb_span field, int32_t *counter)
{
    mntb_span digits = field;
    if (!mntb_span_take_whole_number(&digits, counter) || !span_is_empty(digits) ||
        *counter >= MNTB_HUGE_NUMBER)
        return MNTB_BAD_TEXT(parser, "a move counter must be a whole number from 0 to %d, not '%s'",
                             MNTB_HUGE_NUMBER - 1, mntb_excerpt_of(field).text);
    return MNTB_OK;
}

static bool is_number(mntb_span word)
{
    int32_t number;
    return mntb_span_take_number(&word, &number) && span_is_empty(word);
}

/* ---- Lichess's puzzles ---- */

static bool is_uci_move(mntb_span word)
{
    mntb_square from, to;
    return mntb_span_take_square(&word, &from) && mntb_span_take_square(&word, &to) &&
           span_length(word) <= 1;
}

/* The cell after the FEN, if it holds the opponent's move and then a solution: an even number of
 * moves. Otherwise it is empty. */
static mntb_span puzzle_moves(mntb_span tail)
{
    mntb_span none = {tail.end, tail.end};
    span_skip(&tail, " \"");
    if (!is_one_of(span_first(tail), ",;\t|"))
        return none;
    tail.at++;
    span_skip(&tail, " \"");
    mntb_span cell = mntb_span_trim(mntb_span_take_until(&tail, ",;\t|\""));
    size_t count = 0;
    for (mntb_span rest = cell; !span_is_empty(rest); count++)
        if (!is_uci_move(mntb_span_take_word(&rest)))
            return none;
    return count % 2 ? none : cell;
}

/* It is a mate in so many moves if its solution ends in one. */
static mntb_status read_puzzle(mntb_parser *parser, mntb_span moves)
{
    mntb_position *position = &parser->reading->position;
    mntb_status status = mntb_play_word(parser, mntb_span_take_word(&moves));
    mntb_position start = *position;
    int32_t plies = 0;
    for (; status == MNTB_OK && !span_is_empty(moves); plies++)
        status = mntb_play_word(parser, mntb_span_take_word(&moves));
    if (mntb_in_check(position, position->side_to_move) && !mntb_has_legal_move(position))
        parser->reading->mate_in = (plies + 1) / 2;
    *position = start;
    return status;
}

/* ---- Operations and remarks ---- */

static bool starts_comment(mntb_span text)
{
    return is_one_of(span_first(text), "#{") || mntb_span_take_prefix(&text, "//");
}

static mntb_status read_operation(mntb_parser *parser, mntb_span opcode, mntb_span *text,
                                  bool *has_clock)
{
    mntb_reading *reading = parser->reading;
    bool clock = mntb_span_is(opcode, "hmvc");
    if (!clock && !mntb_span_is_among(opcode, "fmvn dm"))
        return MNTB_OK;
    span_skip(text, " \"=:");
    mntb_span operand = mntb_span_take_until(text, " \t\r\n;,|\"");
    span_take_char(text, '"');
    if (mntb_span_is(opcode, "dm")) {
        int32_t moves;
        if (!mntb_span_take_whole_number(&operand, &moves) || !moves || !span_is_empty(operand))
            mntb_set_stipulation(parser, (mntb_span){opcode.at, operand.end});
        else if (!*reading->other_aim)
            reading->mate_in = moves;
        return MNTB_OK;
    }
    *has_clock |= clock;
    return mntb_read_counter(parser, operand,
                             clock ? &reading->position.halfmove_clock
                                   : &reading->position.move_number);
}

/* Goes through the words outside EPD's strings and before any comment, so that no operation is
 * lost behind one that is unknown or lacks its semicolon. */
static mntb_status read_operations(mntb_parser *parser, mntb_span text, bool *has_clock)
{
    mntb_status status = MNTB_OK;
    for (char before = ' '; !span_is_empty(text) && status == MNTB_OK; before = text.at[-1]) {
        if (is_one_of(before, " \t\r\n,;|(\"") && mntb_take_stipulation(parser, &text))
            continue;
        if (is_space(before) && starts_comment(text))
            break;
        mntb_span word = mntb_span_take_name(&text);
        if (!span_is_empty(word) && before != '_') {
            status = read_operation(parser, word, &text, has_clock);
        } else if (span_is_empty(word) && *text.at++ == '"' && before == ' ') {
            mntb_span_take_until(&text, "\"");
            span_take_char(&text, '"');
        }
    }
    return status;
}

static bool is_epd(mntb_span text)
{
    mntb_span opcode = mntb_span_take_until(&text, " ;");
    return is_letter(span_first(opcode)) && !span_is_empty(text) &&
           (memchr(text.at, ';', span_length(text)) ||
            mntb_span_is_among(opcode, "bm am dm id ce pv c0 hmvc fmvn"));
}

/* Whether a number stands where the clock would, had the field before it been understood: at the
 * front, or after anything but a plain word. */
static bool may_hide_clock(mntb_span text)
{
    text = mntb_span_take_until(&text, "\t,;|\"'`{&<");
    for (bool after_word = false; !span_is_empty(text);) {
        span_skip(&text, " _+\r\n([");
        mntb_span word = mntb_span_take_until(&text, " _+\r\n)]");
        if (starts_comment(word))
            break;
        if (is_number(word) && !after_word)
            return true;
        after_word = span_length(word) > 1 && is_letter(word.at[0]) && is_letter(word.at[1]) &&
                     is_one_of(span_first(text), " _+");
        span_skip(&text, ")]");
    }
    return false;
}

static mntb_status read_remark(mntb_parser *parser, mntb_span text, mntb_span placement,
                               bool has_clock)
{
    bool sure;
    mntb_span other = mntb_find_placement(&parser->alphabet, text, &sure);
    if (sure && memchr(other.at, '/', span_length(other)) &&
        (span_length(other) != span_length(placement) ||
         memcmp(other.at, placement.at, span_length(other)) != 0))
        return MNTB_BAD_TEXT(parser, "a second position starts at '%s': give one a line",
                             mntb_excerpt_of(other).text);
    if (!has_clock && may_hide_clock((mntb_span){text.at, sure ? other.at : text.end}))
        return MNTB_BAD_TEXT(parser,
                             "cannot tell the FEN's move counters from '%s': write its fields as "
                             "in 'w - - 0 1'",
                             mntb_excerpt_of(text).text);
    bool stipulated = parser->reading->mate_in || *parser->reading->other_aim;
    if (is_word_char(*text.at) && !(stipulated && parser->options.problem))
        mntb_warn(parser, "ignoring '%s' after the FEN", mntb_excerpt_of(text).text);
    return MNTB_OK;
}

mntb_status mntb_read_fen_tail(mntb_parser *parser, mntb_span tail, mntb_span placement,
                               bool has_clock)
{
    mntb_span text = tail;
    span_skip(&text, " _+\r\n");
    if (span_is_empty(text))
        return MNTB_OK;
    mntb_span list = text;
    span_skip(&list, "&?\"' \t");
    if (mntb_span_is(mntb_span_take_name(&list), "moves") && !is_one_of(span_first(list), "\"'"))
        return mntb_play_list(parser, mntb_span_take_until(&list, "\"'`;&<{)]|\t"));
    if (parser->options.problem && !span_is_empty(puzzle_moves(text)))
        return read_puzzle(parser, puzzle_moves(text));
    if (*tail.at == '#') /* a link's fragment */
        return MNTB_OK;
    mntb_status status = read_operations(parser, text, &has_clock);
    mntb_find_mate_in(parser, text);
    if (status != MNTB_OK || is_epd(text) || is_one_of(*text.at, "#{/"))
        return status;
    return read_remark(parser, text, placement, has_clock);
}

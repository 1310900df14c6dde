/* One problem in Popeye's input language, in English or German. Its words may be cut short. What
 * would change the problem, and is not read here, is refused by name. */
#include "notation/forms.h"

typedef struct problem {
    mntb_parser *parser;
    mntb_span rest;
    bool german;
    unsigned barred; /* castling rights */
} problem;

/* Whether the word is the start of one of the keywords, which are separated by spaces. */
static bool abbreviates(mntb_span word, const char *keywords)
{
    enum {
        SHORTEST = 3
    };
    mntb_span list = {keywords, keywords + strlen(keywords)};
    while (span_length(word) >= SHORTEST && !span_is_empty(list)) {
        mntb_span keyword = mntb_span_take_word(&list);
        size_t same = 0;
        while (same < span_length(word) && same < span_length(keyword) &&
               to_lower(word.at[same]) == keyword.at[same])
            same++;
        if (same == span_length(word))
            return true;
    }
    return false;
}

mntb_popeye_mark mntb_popeye_mark_of(mntb_span word)
{
    if (abbreviates(word, "beginproblem anfangproblem"))
        return MNTB_BEGIN_PROBLEM;
    if (abbreviates(word, "nextproblem weiteresproblem") && !mntb_span_is(word, "wei"))
        return MNTB_NEXT_PROBLEM;
    return abbreviates(word, "endproblem endeproblem") ? MNTB_END_PROBLEM : MNTB_NO_MARK;
}

static const char remarks[] = "remark author origin title protocol award bemerkung autor quelle "
                              "titel protokoll auszeichnung";
static const char unread[] = "condition twin zeroposition sstipulation bedingung zwilling "
                             "nullstellung sforderung";

static bool is_command(mntb_span word)
{
    return mntb_popeye_mark_of(word) || abbreviates(word, remarks) || abbreviates(word, unread) ||
           abbreviates(word, "stipulation forderung pieces steine forsyth option");
}

/* Takes the next word, unless it is a command. */
static bool take_parameter(problem *self, mntb_span *word)
{
    mntb_span rest = self->rest;
    *word = mntb_span_take_word(&rest);
    if (span_is_empty(*word) || is_command(*word))
        return false;
    self->rest = rest;
    return true;
}

bool mntb_is_popeye(mntb_span text)
{
    if (!is_one_of(span_first(text), "aAbB") || /* keeps FENs quick */
        mntb_popeye_mark_of(mntb_span_take_word(&text)) != MNTB_BEGIN_PROBLEM)
        return false;
    mntb_span next = mntb_span_take_word(&text);
    return span_is_empty(next) || is_command(next);
}

/* Popeye's N is a nightrider. */
static int kind_of(const problem *self, char letter)
{
    mntb_alphabet alphabet = self->german ? mntb_german_alphabet() : self->parser->alphabet;
    int kind = mntb_kind_in(&alphabet, letter);
    return kind == MNTB_KNIGHT && to_lower(letter) == 'n' ? MNTB_NO_PIECE : kind;
}

static mntb_status refuse_piece(const problem *self, mntb_span word)
{
    return MNTB_BAD_TEXT(self->parser, "'%s' is not one of Popeye's orthodox pieces (%s)",
                         mntb_excerpt_of(word).text, self->german ? "KDTLSB" : "KQRBSP");
}

static bool take_square(mntb_span *word, mntb_square *square)
{
    bool found = span_length(*word) >= 2 && mntb_read_square(word->at, 2, square);
    word->at += found ? 2 : 0;
    return found;
}

static mntb_status read_pieces(problem *self)
{
    int colour = MNTB_WHITE;
    mntb_status status = MNTB_OK;
    for (mntb_span word; status == MNTB_OK && take_parameter(self, &word);) {
        if (abbreviates(word, "white weiss black schwarz")) {
            colour = to_lower(*word.at) == 'w' ? MNTB_WHITE : MNTB_BLACK;
            continue;
        }
        int kind = kind_of(self, *word.at);
        mntb_span squares = {word.at + 1, word.end};
        do {
            mntb_square square;
            status = kind && take_square(&squares, &square)
                         ? mntb_add_piece(self->parser, square, colour, kind)
                         : refuse_piece(self, word);
        } while (status == MNTB_OK && !span_is_empty(squares));
    }
    return status;
}

/* Unlike a FEN, it may leave out the slashes and the last empty squares. */
static mntb_status read_forsyth(problem *self)
{
    mntb_board board = self->parser->reading->position.board;
    mntb_span word = mntb_span_take_word(&self->rest);
    mntb_status status = MNTB_OK;
    for (int32_t passed = 0, gap; status == MNTB_OK && !span_is_empty(word);) {
        if (span_take_char(&word, '/'))
            continue;
        bool empty = mntb_span_take_number(&word, &gap);
        mntb_square square =
            mntb_square_at(passed % board.files, board.ranks - 1 - passed / board.files);
        passed += empty ? gap : 1;
        if (passed > mntb_area(board))
            return MNTB_BAD_TEXT(self->parser, "the Forsyth position has more than %d squares",
                                 (int)mntb_area(board));
        if (empty)
            continue;
        char letter = *word.at++;
        status = kind_of(self, letter)
                     ? mntb_add_piece(self->parser, square, is_lower(letter), kind_of(self, letter))
                     : refuse_piece(self, (mntb_span){word.at - 1, word.end});
    }
    return status;
}

/* The number may stand apart, as in "# 2". */
static void read_stipulation(problem *self)
{
    mntb_span aim = mntb_span_take_word(&self->rest), number;
    if (!span_is_empty(aim) && !is_digit(aim.end[-1]) && take_parameter(self, &number))
        aim.end = number.end;
    self->parser->reading->mate_in = 0; /* the last one counts */
    *self->parser->reading->other_aim = '\0';
    mntb_set_stipulation(self->parser, aim);
}

static void read_option_square(problem *self, mntb_span option, mntb_square square)
{
    mntb_position *position = &self->parser->reading->position;
    int colour = square.rank < position->board.ranks / 2 ? MNTB_WHITE : MNTB_BLACK;
    if (abbreviates(option, "nocastling keinerochade")) {
        if (square.file > 0)
            self->barred |= mntb_castling_right(colour, true);
        if (square.file < position->board.files - 1)
            self->barred |= mntb_castling_right(colour, false);
    } else if (abbreviates(option, "enpassant") &&
               abs(square.rank - mntb_first_rank(position->board, colour)) == 2) {
        position->en_passant = square;
    }
}

/* Most options only choose what Popeye prints. */
static mntb_status read_options(problem *self)
{
    mntb_span option = {0};
    for (mntb_span word; take_parameter(self, &word);) {
        mntb_square square;
        while (take_square(&word, &square))
            read_option_square(self, option, square);
        if (span_is_empty(word))
            continue;
        option = word;
        if (abbreviates(word, "halfduplex halbduplex"))
            self->parser->reading->position.side_to_move = MNTB_BLACK;
        if (abbreviates(word, "duplex postkeyplay nachschluessel quodlibet nullmoves nullzuege"))
            return MNTB_BAD_TEXT(self->parser, "Popeye's option '%s' is not supported",
                                 mntb_excerpt_of(word).text);
    }
    return MNTB_OK;
}

static mntb_status obey(problem *self, mntb_span command)
{
    if (abbreviates(command, remarks))
        mntb_span_take_until(&self->rest, "\r\n");
    else if (abbreviates(command, "stipulation forderung") && !mntb_span_is(command, "for"))
        read_stipulation(self);
    else if (abbreviates(command, "pieces steine"))
        return read_pieces(self);
    else if (abbreviates(command, "forsyth"))
        return read_forsyth(self);
    else if (abbreviates(command, "option"))
        return read_options(self);
    else if (mntb_popeye_mark_of(command))
        return MNTB_BAD_TEXT(self->parser,
                             "a second problem starts at '%s': put it on a new line "
                             "of a file",
                             mntb_excerpt_of(command).text);
    else
        return MNTB_BAD_TEXT(self->parser, "Popeye's command '%s' is not supported",
                             mntb_excerpt_of(command).text);
    return MNTB_OK;
}

mntb_status mntb_read_popeye(mntb_parser *parser, mntb_span text)
{
    mntb_reading *reading = parser->reading;
    problem self = {parser, text, to_lower(span_first(text)) == 'a', 0};
    mntb_span_take_word(&self.rest);
    mntb_board board = mntb_default_board(parser);
    mntb_status status = mntb_set_board(parser, board.files, board.ranks);
    while (status == MNTB_OK) {
        mntb_span command = mntb_span_take_word(&self.rest);
        if (span_is_empty(command) || mntb_popeye_mark_of(command) == MNTB_END_PROBLEM)
            break;
        status = obey(&self, command);
    }
    reading->position.side_to_move ^= to_lower(*reading->other_aim) == 'h'; /* Black helps first */
    if (status == MNTB_OK)
        status = mntb_check_position(&reading->position, parser->error);
    if (status != MNTB_OK)
        return status;
    if (!mntb_en_passant_is_possible(&reading->position))
        reading->position.en_passant = (mntb_square){0};
    reading->piece_list = !self.barred;
    if (self.barred && parser->options.problem)
        reading->position.castling =
            (uint8_t)(mntb_possible_castling(&reading->position) & ~self.barred);
    return MNTB_OK;
}

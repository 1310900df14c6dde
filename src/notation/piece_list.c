/* Piece lists: "White: Kh1, Ra1; Black: Kh8", "wKh1 wRa1 bKh8", "Kh1 Ra1 kh8", "Kh1 Ra1 vs Kh8". */
#include "notation/forms.h"

enum {
    UNSAID = -1
};

typedef struct piece_list {
    mntb_parser *parser;
    int colour;    /* of the last label */
    int kind;      /* of the last word such as "rook" */
    bool dangling; /* no piece has followed the last label */
    bool parted;   /* a separator has come since the last piece */
    int groups;    /* runs of pieces between separators */
    bool labelled;
    struct {
        int label, group;
        bool lower_case;
    } clues[MNTB_MAX_PIECES]; /* to each piece's colour */
} piece_list;

static bool take_board(mntb_span word, int32_t *files, int32_t *ranks)
{
    return mntb_span_take_number(&word, files) && mntb_span_take_prefix(&word, "x") &&
           mntb_span_take_number(&word, ranks) && span_is_empty(word);
}

/* The board comes first, because it decides whether "bkh8" is a black king or a bishop on kh8. */
static mntb_status find_board(mntb_parser *parser, mntb_span text)
{
    mntb_board board = mntb_default_board(parser);
    while (!span_is_empty(text)) {
        mntb_span word = mntb_span_take_name(&text);
        mntb_board named;
        if (take_board(word, &named.files, &named.ranks))
            board = named;
        text.at += span_is_empty(word);
    }
    return mntb_set_board(parser, board.files, board.ranks);
}

static int colour_of_initial(char letter)
{
    return to_lower(letter) == 'w' ? MNTB_WHITE : MNTB_BLACK;
}

/* The capitals of words such as "Ta1" and "wTa1", and those letters in "ta1" if they are no file.
 */
static uint32_t find_letters(mntb_span text, mntb_board board)
{
    uint32_t letters = 0;
    while (!span_is_empty(text)) {
        mntb_span word = mntb_span_take_name(&text);
        text.at += span_is_empty(word);
        if (span_length(word) > 3 && is_one_of(*word.at, "wbs") && is_upper(word.at[1]))
            word.at++;
        char initial = span_first(word);
        mntb_square square;
        if (span_length(word) > 2 && (is_upper(initial) || initial - 'a' >= board.files) &&
            is_lower(*++word.at) && mntb_span_take_square(&word, &square) &&
            mntb_on_board(board, square))
            letters |= mntb_letter_bit(initial);
    }
    return letters;
}

static int kind_of_initial(const piece_list *list, char letter)
{
    return mntb_kind_in(&list->parser->alphabet, letter);
}

/* "rook", "pawns", "archbishop", or an initial that stands apart from its square. */
static int kind_of_word(const piece_list *list, mntb_span word)
{
    const mntb_variant *variant = list->parser->variant;
    if (span_length(word) == 1)
        return *word.at == 'a' ? MNTB_NO_PIECE : kind_of_initial(list, *word.at);
    for (int kind = MNTB_PAWN; kind < MNTB_KINDS; kind++) {
        mntb_span rest = word;
        if (variant->letters[kind] &&
            mntb_span_take_prefix(&rest, mntb_piece_name(variant, kind)) &&
            (span_is_empty(rest) || mntb_span_is(rest, "s")))
            return kind;
    }
    return MNTB_NO_PIECE;
}

static bool starts_with_piece(const piece_list *list, mntb_span word, mntb_square *square)
{
    if (!kind_of_initial(list, span_first(word)))
        return false;
    word.at++;
    return mntb_span_take_square(&word, square);
}

/* German has s for Black. */
static bool has_colour_prefix(const piece_list *list, mntb_span word)
{
    mntb_board board = list->parser->reading->position.board;
    mntb_square square;
    if (!is_one_of(span_first(word), "wWbBs") ||
        !starts_with_piece(list, (mntb_span){word.at + 1, word.end}, &square))
        return false;
    return (is_upper(word.at[1]) && is_lower(word.at[2])) ||
           !starts_with_piece(list, word, &square) || square.file >= board.files;
}

static mntb_status add_piece(piece_list *list, mntb_square square, int kind, bool lower_case)
{
    int index = list->parser->reading->position.piece_count;
    mntb_status status = mntb_add_piece(list->parser, square, MNTB_WHITE, kind);
    if (status != MNTB_OK)
        return status;
    list->groups += list->parted || index == 0;
    list->clues[index].label = list->colour;
    list->clues[index].group = list->groups;
    list->clues[index].lower_case = lower_case;
    list->labelled |= list->colour != UNSAID;
    list->parted = list->dangling = false;
    return MNTB_OK;
}

static mntb_status refuse_word(piece_list *list, mntb_span word)
{
    if (list->parser->reading->position.piece_count)
        return MNTB_BAD_TEXT(list->parser, "'%s' in the piece list is not a piece, such as Ra1%s",
                             mntb_excerpt_of(word).text, mntb_fairy_hint(list->parser));
    return MNTB_BAD_TEXT(list->parser,
                         "no position at '%s': give a FEN, or a piece list such as 'White: Kh1, "
                         "Ra1; Black: Kh8'",
                         mntb_excerpt_of(word).text);
}

/* "Ra1", "wRa1", "a2", or several squares as in Popeye's "Pa2b2". */
static mntb_status read_pieces(piece_list *list, mntb_span word)
{
    mntb_span rest = word;
    mntb_square square;
    if (has_colour_prefix(list, word))
        list->colour = colour_of_initial(*rest.at++);
    int kind = list->kind;
    bool lower_case = false;
    if (starts_with_piece(list, rest, &square)) {
        lower_case = is_lower(*rest.at);
        kind = kind_of_initial(list, *rest.at++);
        list->kind = MNTB_PAWN;
    }
    mntb_status status = MNTB_OK;
    do {
        /* A capital before a file is an unknown piece, as in "Fa1". */
        bool foreign = span_length(rest) > 1 && is_upper(rest.at[0]) && is_lower(rest.at[1]);
        if (foreign || !mntb_span_take_square(&rest, &square))
            return refuse_word(list, word);
        status = add_piece(list, square, kind, lower_case);
    } while (!span_is_empty(rest) && status == MNTB_OK);
    return status;
}

static void set_label(piece_list *list, int colour, int kind)
{
    list->colour = colour;
    list->kind = kind;
    list->dangling = true;
}

static void read_label(piece_list *list, int colour, mntb_span rest)
{
    span_skip(&rest, " _+");
    if (mntb_span_is_among(mntb_span_take_name(&rest), "to moves plays am zieht")) {
        list->parser->reading->position.side_to_move = (uint8_t)colour;
        return;
    }
    set_label(list, colour, MNTB_PAWN);
}

static mntb_status read_word(piece_list *list, mntb_span word, mntb_span rest)
{
    int32_t files, ranks;
    mntb_span digits = word;
    span_skip(&digits, "0123456789");
    if (mntb_span_is_among(word, "w white b black weiss schwarz"))
        read_label(list, colour_of_initial(*word.at), rest);
    else if (mntb_span_is_among(word, "wtm btm"))
        list->parser->reading->position.side_to_move = (uint8_t)colour_of_initial(*word.at);
    else if (mntb_span_is_among(word, "v vs versus against"))
        list->parted = true;
    else if (kind_of_word(list, word))
        list->kind = kind_of_word(list, word);
    else if (span_length(word) == 2 && is_one_of(*word.at, "wWbB") &&
             kind_of_initial(list, word.at[1]))
        set_label(list, colour_of_initial(*word.at),
                  kind_of_initial(list, word.at[1])); /* "wK h1" */
    else if (!span_is_empty(digits) && !take_board(word, &files, &ranks) &&
             !mntb_span_is_among(word, "a an and at board in mate mates move moves on pieces play "
                                       "plays position side the to turn with one two three four "
                                       "five am zug zieht matt"))
        return read_pieces(list, word);
    return MNTB_OK;
}

/* "moves" starts a list of moves, as in UCI, if both kings have come and a move follows. Elsewhere
 * it is a plain word, as in "mate in 3 moves". */
static bool starts_moves(const mntb_position *position, mntb_span word, mntb_span rest)
{
    if (!mntb_span_is(word, "moves"))
        return false;
    mntb_span next = mntb_span_take_word(&rest);
    mntb_span_take_until(&next, "0123456789");
    return mntb_count_kings(position) == 2 && !span_is_empty(next);
}

/* Labels say whose a piece is; without any, the letters' case; without that, a separator. */
static mntb_status assign_colours(piece_list *list)
{
    mntb_position *position = &list->parser->reading->position;
    bool upper_king = false, lower_king = false;
    for (int i = 0; i < position->piece_count; i++) {
        bool king = position->pieces[i].kind == MNTB_KING;
        lower_king |= king && list->clues[i].lower_case;
        upper_king |= king && !list->clues[i].lower_case;
    }
    bool by_case = upper_king && lower_king;
    if (!list->labelled && !by_case && list->groups != 2)
        return MNTB_BAD_TEXT(list->parser, "the piece list does not say which pieces are Black's: "
                                           "write it like 'White: Kh1, Ra1; Black: Kh8'");
    for (int i = 0; i < position->piece_count; i++) {
        bool black = list->labelled ? list->clues[i].label == MNTB_BLACK
                     : by_case      ? list->clues[i].lower_case
                                    : list->clues[i].group == 2;
        position->pieces[i].colour = black ? MNTB_BLACK : MNTB_WHITE;
    }
    return MNTB_OK;
}

mntb_status mntb_read_piece_list(mntb_parser *parser, mntb_span text)
{
    mntb_position *position = &parser->reading->position;
    piece_list list = {.parser = parser, .colour = UNSAID, .kind = MNTB_PAWN};
    parser->reading->piece_list = true;
    mntb_status status = find_board(parser, text);
    uint32_t letters = find_letters(text, position->board);
    mntb_use_german_if_so(parser, letters);
    if (status == MNTB_OK)
        status = mntb_check_letters(parser, letters);
    mntb_span moves = {text.end, text.end};
    for (mntb_span rest = text; !span_is_empty(rest) && status == MNTB_OK;) {
        bool apart = rest.at == text.at || !is_word_char(rest.at[-1]);
        if (apart && *rest.at != '#' && mntb_take_stipulation(parser, &rest))
            continue;
        if (is_word_char(*rest.at)) {
            mntb_span word = mntb_span_take_name(&rest);
            if (starts_moves(position, word, rest)) {
                moves = rest;
                break;
            }
            status = read_word(&list, word, rest);
        } else if (*rest.at == '#' || mntb_span_take_prefix(&rest, "//")) {
            mntb_take_stipulation(parser, &rest);
            mntb_span_take_until(&rest, ",;\r\n"); /* a comment */
        } else if ((uint8_t)*rest.at >= 0x80) {
            status = refuse_word(&list, rest);
        } else {
            list.parted |= is_one_of(*rest.at++, ";/-:|\n");
        }
    }
    if (status != MNTB_OK)
        return status;
    if (!position->piece_count)
        return refuse_word(&list, text);
    mntb_find_mate_in(parser, text);
    if (list.dangling)
        position->side_to_move = (uint8_t)list.colour;
    status = assign_colours(&list);
    if (status == MNTB_OK)
        status = mntb_check_position(position, parser->error);
    return status == MNTB_OK ? mntb_play_list(parser, moves) : status;
}

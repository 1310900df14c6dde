/* A FEN's first field: the board and the pieces. */
#include "notation/forms.h"

static mntb_status refuse_letter(mntb_parser *parser, int rank, char letter)
{
    const mntb_variant *variant = parser->variant;
    char letters[MNTB_KINDS] = "", *end = letters;
    for (int kind = MNTB_KING; kind >= MNTB_PAWN; kind--)
        if (variant->letters[kind])
            *end++ = variant->letters[kind];
    for (int kind = MNTB_FIRST_FAIRY; kind < MNTB_KINDS; kind++)
        if (variant->letters[kind])
            *end++ = variant->letters[kind];
    return MNTB_BAD_TEXT(parser, "rank %d holds '%c', which is not a piece (%s)%s", rank + 1,
                         letter, letters, mntb_fairy_hint(parser));
}

/* Reads one rank up to its slash, adding its pieces if `keep` is set. */
static mntb_status take_rank(mntb_parser *parser, mntb_span *text, int rank, bool digit_by_digit,
                             bool keep, int64_t *width)
{
    for (*width = 0; !span_is_empty(*text) && !span_take_char(text, '/');) {
        char c = *text->at;
        int32_t gap = c - '0';
        if (is_digit(c) && !digit_by_digit) {
            mntb_span_take_number(text, &gap);
        } else {
            text->at++;
        }
        if (!is_letter(c)) {
            *width += is_digit(c) ? gap : 0;
            continue;
        }
        int kind = mntb_kind_in(&parser->alphabet, c);
        if (!kind)
            return refuse_letter(parser, rank, c);
        mntb_square square = mntb_square_at((int)(*width % (MNTB_MAX_SIDE + 1)), rank);
        mntb_status status =
            keep ? mntb_add_piece(parser, square, is_upper(c) ? MNTB_WHITE : MNTB_BLACK, kind)
                 : MNTB_OK;
        if (status != MNTB_OK)
            return status;
        ++*width;
    }
    return MNTB_OK;
}

/* Names the first rank whose width differs from that of most ranks, which Boyer and Moore's
 * majority vote finds. */
static mntb_status refuse_uneven(mntb_parser *parser, mntb_span placement, int ranks)
{
    int64_t usual = 0, width;
    mntb_span text = placement;
    for (int rank = ranks - 1, lead = 0; rank >= 0; rank--) {
        take_rank(parser, &text, rank, false, false, &width);
        if (lead == 0 && (rank > 0 || ranks == 1))
            usual = width;
        lead += width == usual ? 1 : -1;
    }
    int rank = ranks;
    text = placement;
    do
        take_rank(parser, &text, --rank, false, false, &width);
    while (width == usual && rank > 0);
    return MNTB_BAD_TEXT(parser, "rank %d is too %s: it has %lld squares, not %lld", rank + 1,
                         width < usual ? "short" : "long", (long long)width, (long long)usual);
}

/* Sets `files` to -1 if the ranks differ in width. */
static mntb_status read_ranks(mntb_parser *parser, mntb_span text, int ranks, bool digit_by_digit,
                              int64_t *files)
{
    parser->reading->position.piece_count = 0;
    for (int rank = ranks - 1; rank >= 0; rank--) {
        int64_t width;
        mntb_status status = take_rank(parser, &text, rank, digit_by_digit, true, &width);
        if (status != MNTB_OK)
            return status;
        *files = rank == ranks - 1 || width == *files ? width : -1;
    }
    return MNTB_OK;
}

/* Fairy-Stockfish writes * for a wall, and + before a promoted piece. Within the board they make a
 * rank uneven, but at its start they would pass for markup. */
static mntb_status refuse_marks_before(mntb_parser *parser, mntb_span before)
{
    bool promoted = parser->variant->name && mntb_span_take_suffix(&before, "+") &&
                    (span_is_empty(before) || !is_word_char(before.end[-1]));
    if (promoted || mntb_span_take_suffix(&before, "*/"))
        return MNTB_FAIL(parser->error, MNTB_UNSUPPORTED_MATERIAL,
                         "the FEN has %s, which the tables do not model",
                         promoted ? "a promoted piece (+)" : "a wall (*)");
    return MNTB_OK;
}

/* A slash mistyped among the upper ranks would otherwise leave a sound but smaller board. */
static mntb_status refuse_ranks_before(mntb_parser *parser, mntb_span before, int64_t files)
{
    if (span_is_empty(before))
        return MNTB_OK;
    mntb_span ranks = {before.end - 1, before.end - 1};
    while (ranks.at > before.at && (is_digit(ranks.at[-1]) || ranks.at[-1] == '/' ||
                                    mntb_kind_in(&parser->alphabet, ranks.at[-1])))
        ranks.at--;
    if (!memchr(ranks.at, '/', span_length(ranks)))
        return MNTB_OK;
    for (mntb_span rest = ranks; !span_is_empty(rest);) {
        int64_t width;
        if (take_rank(parser, &rest, 0, false, false, &width) != MNTB_OK || width != files)
            return MNTB_OK;
    }
    return MNTB_BAD_TEXT(parser,
                         "the board is broken in two after '%s': a slash must part the ranks",
                         mntb_excerpt_of(ranks).text);
}

mntb_status mntb_read_placement(mntb_parser *parser, mntb_span text, mntb_span placement)
{
    placement.end -= !span_is_empty(placement) && placement.end[-1] == '/';
    int ranks = 1;
    uint32_t letters = 0;
    for (const char *at = placement.at; at < placement.end; at++) {
        ranks += *at == '/';
        letters |= mntb_letter_bit(*at);
    }
    mntb_use_german_if_so(parser, letters);
    if (ranks > MNTB_MAX_SIDE)
        return MNTB_FAIL(parser->error, MNTB_OVER_LIMIT,
                         "the board has %d ranks; the limit for a side is %d", ranks,
                         MNTB_MAX_SIDE);
    int64_t files = 0;
    mntb_status status = read_ranks(parser, placement, ranks, false, &files);
    if (status != MNTB_OK)
        return status;
    /* Programs that scan diagrams write "1111k111". Only 8x8 is taken that way. */
    if (files < 0 &&
        (ranks != 8 || read_ranks(parser, placement, ranks, true, &files) != MNTB_OK || files != 8))
        return refuse_uneven(parser, placement, ranks);
    mntb_span before = {text.at, placement.at};
    status = refuse_marks_before(parser, before);
    if (status == MNTB_OK)
        status = refuse_ranks_before(parser, before, files);
    return status == MNTB_OK ? mntb_set_board(parser, files, ranks) : status;
}

/* A FEN's first field: finding it among other text, and reading the board and pieces from it. */
#include "notation/forms.h"

static bool is_placement_char(char c)
{
    return is_digit(c) || c == '/' || mntb_kind_of_letter(c) || is_space(c);
}

static bool starts_with_side(mntb_span text)
{
    span_skip(&text, " _+");
    return (mntb_span_take_prefix(&text, "w") || mntb_span_take_prefix(&text, "b")) &&
           !is_word_char(span_first(text)) && span_first(text) != '/';
}

/* Letters, digits and slashes; also the spaces beside a slash, where a FEN was wrapped or set. */
static mntb_span take_run(mntb_span *text)
{
    mntb_span run = {text->at, text->at};
    for (;;) {
        while (is_word_char(span_first(*text)) || span_first(*text) == '/')
            text->at++;
        run.end = text->at;
        mntb_span next = *text;
        span_skip(&next, " \r\n");
        bool after_slash =
            run.end[-1] == '/' && is_word_char(span_first(next)) && !starts_with_side(next);
        bool before_slash = span_length(next) > 1 && next.at[0] == '/' && next.at[1] != '/';
        if (!after_slash && !before_slash)
            return run;
        *text = next;
    }
}

/* Whether the text ends inside a link's host, as "http://localhost:" does and "FEN:" does not. */
static bool ends_in_host(mntb_span text)
{
    enum {
        LONGEST_HOST = 64
    };
    mntb_span host = {text.end, text.end};
    while (host.at > text.at && span_length(host) < LONGEST_HOST &&
           (is_word_char(host.at[-1]) || is_one_of(host.at[-1], ".:-")))
        host.at--;
    return host.at - text.at >= 2 && host.at[-1] == '/' && host.at[-2] == '/';
}

/* From "org/analysis/7k/8/...", drops the end of the host and the steps of the path. A step starts
 * with a letter and is no rank, since dropping a rank would quietly give another board. */
static mntb_span drop_path(mntb_span before, mntb_span run)
{
    if (span_is_empty(before) || !is_one_of(before.end[-1], ".:"))
        return run;
    bool droppable = ends_in_host(before);
    for (const char *at = run.at; at < run.end; at++) {
        droppable |= is_letter(*run.at) && !is_placement_char(*at);
        if (*at != '/')
            continue;
        if (!droppable)
            break;
        run.at = at + 1;
        droppable = false;
    }
    return run;
}

enum likeness {
    UNLIKE,
    HAS_RANKS,
    HAS_SIDE,
    SURE_ONE_RANK,
    SURE
};

static enum likeness likeness_of(mntb_span run, mntb_span rest)
{
    size_t slashes = 0;
    bool white_king = false, black_king = false, foreign = false;
    for (const char *at = run.at; at < run.end; at++) {
        slashes += *at == '/';
        white_king |= *at == 'K';
        black_king |= *at == 'k';
        foreign |= !is_placement_char(*at);
    }
    if (white_king && black_king && !foreign && slashes)
        return SURE;
    if (white_king && black_king && !foreign && starts_with_side(rest)) /* "Kk5" is also a king */
        return SURE_ONE_RANK;
    if (slashes && starts_with_side(rest))
        return HAS_SIDE;
    return slashes >= 2 && (white_king || black_king || !foreign) ? HAS_RANKS : UNLIKE;
}

mntb_span mntb_find_placement(mntb_span text, bool *sure)
{
    mntb_span best = {text.end, text.end};
    enum likeness best_likeness = UNLIKE;
    for (const char *start = text.at; !span_is_empty(text) && best_likeness != SURE;) {
        if (!is_word_char(*text.at)) {
            text.at++;
            continue;
        }
        mntb_span run = take_run(&text);
        run = drop_path((mntb_span){start, run.at}, run);
        enum likeness likeness = likeness_of(run, text);
        /* "KQkq" after a faulty board is not a board of one rank. */
        if (likeness > best_likeness && !(likeness == SURE_ONE_RANK && best_likeness == HAS_SIDE)) {
            best = run;
            best_likeness = likeness;
        }
    }
    *sure = best_likeness >= SURE_ONE_RANK;
    return best;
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
        if (is_digit(c) || is_space(c)) {
            *width += is_digit(c) ? gap : 0;
            continue;
        }
        int kind = mntb_kind_of_letter(c);
        if (!kind)
            return MNTB_BAD_TEXT(parser, "rank %d holds '%c', which is not a piece (KQRBNP)",
                                 rank + 1, c);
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

/* The odd rank out is the one to name, so find the width that most ranks have (Boyer and Moore's
 * majority vote). */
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

/* A slash mistyped among the upper ranks would otherwise leave a sound but smaller board. */
static mntb_status refuse_ranks_before(mntb_parser *parser, mntb_span before, int64_t files)
{
    if (span_is_empty(before))
        return MNTB_OK;
    mntb_span ranks = {before.end - 1, before.end - 1};
    while (ranks.at > before.at && !is_space(ranks.at[-1]) && is_placement_char(ranks.at[-1]))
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
    for (const char *at = placement.at; at < placement.end; at++)
        ranks += *at == '/';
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
    status = mntb_check_board(files, ranks, parser->error);
    if (status != MNTB_OK)
        return status;
    parser->reading->position.board = (mntb_board){(int32_t)files, ranks};
    return refuse_ranks_before(parser, (mntb_span){text.at, placement.at}, files);
}

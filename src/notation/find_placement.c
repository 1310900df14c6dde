/* Finding a FEN's first field among other text. */
#include "notation/forms.h"

static bool is_placement_char(const mntb_alphabet *alphabet, char c)
{
    return is_digit(c) || c == '/' || mntb_kind_in(alphabet, c) || is_space(c) || c == '~';
}

static bool starts_with_side(mntb_span text)
{
    span_skip(&text, " _+");
    return (mntb_span_take_prefix(&text, "w") || mntb_span_take_prefix(&text, "b")) &&
           !is_word_char(span_first(text)) && span_first(text) != '/';
}

/* Letters, digits and slashes; also the spaces beside a slash, where a FEN was wrapped or set, and
 * the ~ after a promoted piece. */
static mntb_span take_run(mntb_span *text)
{
    mntb_span run = {text->at, text->at};
    for (;;) {
        while (is_word_char(span_first(*text)) || span_first(*text) == '/' ||
               (span_first(*text) == '~' && is_letter(text->at[-1])))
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

static int64_t width_of(mntb_span rank)
{
    int64_t width = 0;
    while (!span_is_empty(rank) && *rank.at != '/') {
        int32_t gap;
        width += mntb_span_take_number(&rank, &gap) ? gap : is_letter(*rank.at++);
    }
    return width;
}

/* A step of a path starts with a letter and is no rank, not even one of unknown pieces: dropping a
 * rank would quietly give another board. */
static bool is_path_step(const mntb_alphabet *alphabet, mntb_span step, mntb_span next)
{
    bool foreign = false, gaps = false;
    for (const char *at = step.at; at < step.end; at++) {
        foreign |= !is_placement_char(alphabet, *at);
        gaps |= is_digit(*at);
    }
    return is_letter(span_first(step)) && foreign && (!gaps || width_of(step) != width_of(next));
}

/* From "org/analysis/7k/8/...", drops the end of the host and the steps of the path. */
static mntb_span drop_path(const mntb_alphabet *alphabet, mntb_span before, mntb_span run)
{
    if (span_is_empty(before) || !is_one_of(before.end[-1], ".:"))
        return run;
    for (bool host = ends_in_host(before);; host = false) {
        mntb_span rest = run, step = mntb_span_take_until(&rest, "/");
        if (!span_take_char(&rest, '/') || !(host || is_path_step(alphabet, step, rest)))
            return run;
        run = rest;
    }
}

enum likeness {
    UNLIKE,
    HAS_RANKS,
    HAS_SIDE,
    SURE_ONE_RANK,
    SURE
};

static enum likeness likeness_of(const mntb_alphabet *alphabet, mntb_span run, mntb_span rest)
{
    size_t slashes = 0;
    bool white_king = false, black_king = false, foreign = false;
    for (const char *at = run.at; at < run.end; at++) {
        slashes += *at == '/';
        bool king = mntb_kind_in(alphabet, *at) == MNTB_KING;
        white_king |= king && is_upper(*at);
        black_king |= king && is_lower(*at);
        foreign |= !is_placement_char(alphabet, *at);
    }
    if (white_king && black_king && !foreign && slashes)
        return SURE;
    if (white_king && black_king && !foreign && starts_with_side(rest)) /* "Kk5" is also a king */
        return SURE_ONE_RANK;
    if (slashes && starts_with_side(rest))
        return HAS_SIDE;
    return slashes >= 2 && (white_king || black_king || !foreign) ? HAS_RANKS : UNLIKE;
}

mntb_span mntb_find_placement(const mntb_alphabet *alphabet, mntb_span text, bool *sure)
{
    mntb_span best = {text.end, text.end};
    enum likeness best_likeness = UNLIKE;
    for (const char *start = text.at; !span_is_empty(text) && best_likeness != SURE;) {
        if (!is_word_char(*text.at)) {
            text.at++;
            continue;
        }
        mntb_span run = take_run(&text);
        run = drop_path(alphabet, (mntb_span){start, run.at}, run);
        enum likeness likeness = likeness_of(alphabet, run, text);
        /* "KQkq" after a faulty board is not a board of one rank. */
        if (likeness > best_likeness && !(likeness == SURE_ONE_RANK && best_likeness == HAS_SIDE)) {
            best = run;
            best_likeness = likeness;
        }
    }
    *sure = best_likeness >= SURE_ONE_RANK;
    return best;
}

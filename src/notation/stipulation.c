/* What a problem asks for: "#3", "3#", "mate in three", or an aim that is no direct mate. */
#include "notation/forms.h"

void mntb_set_stipulation(mntb_parser *parser, mntb_span aim)
{
    mntb_reading *reading = parser->reading;
    if (reading->mate_in || *reading->other_aim)
        return;
    mntb_span rest = aim;
    int32_t moves;
    bool sign = span_take_char(&rest, '#');
    span_skip(&rest, " ");
    if (mntb_span_take_number(&rest, &moves) && moves && (sign || span_take_char(&rest, '#')) &&
        span_is_empty(rest))
        reading->mate_in = moves;
    else
        memcpy(reading->other_aim, mntb_excerpt_of(aim).text, sizeof reading->other_aim);
}

bool mntb_take_stipulation(mntb_parser *parser, mntb_span *text)
{
    mntb_span rest = *text;
    int32_t moves;
    if (mntb_span_take_number(&rest, &moves)) {
        if (!span_take_char(&rest, '#'))
            return false;
    } else {
        mntb_span_take_prefix(&rest, "ser-");
        mntb_span play = mntb_span_take_name(&rest); /* help, self, reflex */
        if ((!span_is_empty(play) && !mntb_span_is_among(play, "h s r hs hr")) ||
            (!span_take_char(&rest, '#') && !span_take_char(&rest, '=')))
            return false;
        span_take_char(&rest, '-');
        if (!mntb_span_take_number(&rest, &moves))
            return false;
        mntb_span_take_prefix(&rest, ".5");
    }
    if (is_word_char(span_first(rest)))
        return false;
    mntb_set_stipulation(parser, (mntb_span){text->at, rest.at});
    *text = rest;
    return true;
}

static int32_t take_count(mntb_span *text)
{
    static const char *const words[] = {"one", "two",   "three", "four", "five",
                                        "six", "seven", "eight", "nine", "ten"};
    mntb_span word = mntb_span_take_name(text);
    for (int32_t i = 0; i < (int32_t)(sizeof words / sizeof *words); i++)
        if (mntb_span_is(word, words[i]))
            return i + 1;
    int32_t count;
    return mntb_span_take_number(&word, &count) && span_is_empty(word) ? count : 0;
}

void mntb_find_mate_in(mntb_parser *parser, mntb_span text)
{
    mntb_reading *reading = parser->reading;
    mntb_span last = {text.at, text.at};
    while (!span_is_empty(text) && !reading->mate_in && !*reading->other_aim) {
        mntb_span word = mntb_span_take_name(&text);
        bool direct = mntb_span_is_among(word, "mate mates checkmate matt");
        bool other = mntb_span_is_among(word, "helpmate selfmate reflexmate hilfsmatt selbstmatt");
        if (direct && mntb_span_is_among(last, "help self reflex")) {
            word.at = last.at;
            other = true;
        }
        if ((direct || other) && mntb_span_take_prefix(&text, " in ")) {
            int32_t moves = take_count(&text);
            if (other)
                mntb_set_stipulation(parser, (mntb_span){word.at, text.at});
            else
                reading->mate_in = moves;
        }
        last = span_is_empty(word) ? last : word;
        text.at += span_is_empty(word);
    }
}

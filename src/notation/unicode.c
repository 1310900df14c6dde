#include "notation/unicode.h"

#include <utf8proc.h>

enum {
    REPLACEMENT = 0xfffd,
    NOT_A_DIGIT = 16,
    LONGEST_FOLDING = 4 /* characters; "..." and "1/2" have three */
};

static utf8proc_int32_t take_character(mntb_span *text)
{
    utf8proc_int32_t code;
    utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)text->at, (utf8proc_ssize_t)span_length(*text), &code);
    text->at += size > 0 ? size : 1;
    return size > 0 ? code : REPLACEMENT;
}

static void put_character(mntb_buffer *out, utf8proc_int32_t code)
{
    uint8_t *room = mntb_buffer_reserve(out, 4);
    if (room)
        out->size += (size_t)utf8proc_encode_char(code, room);
}

static bool is_control(utf8proc_int32_t code)
{
    return utf8proc_category(code) == UTF8PROC_CATEGORY_CC;
}

/* What a sign stands for in chess, where Unicode gives it no plain form. */
static const char *meaning_in_chess(utf8proc_int32_t code)
{
    static const struct {
        utf8proc_int32_t first, last;
        const char *plain;
    } signs[] = {{0x85, 0x85, " "},      {0xab, 0xab, "\""},    {0xbb, 0xbb, "\""},
                 {0xd7, 0xd7, "x"},      {0xdf, 0xdf, "ss"},    {0x201a, 0x201b, "'"},
                 {0x201c, 0x201f, "\""}, {0x2021, 0x2021, "#"}, {0x2022, 0x2022, "*"},
                 {0x2028, 0x2029, " "},  {0x2260, 0x2260, "#"}, {0x3001, 0x3001, ","},
                 {0x3002, 0x3002, "."},  {0x300c, 0x300f, "\""}};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        if (code >= signs[i].first && code <= signs[i].last)
            return signs[i].plain;
    return NULL;
}

/* Appends the character's ASCII form, if it has one. A raised or circled digit is left alone: after
 * a move it is an evaluation or a footnote, and no part of the rank. */
static void put_folded(mntb_buffer *out, utf8proc_int32_t code)
{
    if (code >= 0x2654 && code <= 0x265f) /* figurines */
        code = (uint8_t) "KQRBNPkqrbnp"[code - 0x2654];
    if (code < 0x80) {
        mntb_buffer_put(out, (uint8_t)code);
        return;
    }
    const char *meaning = meaning_in_chess(code);
    if (meaning) {
        mntb_put_text(out, meaning);
        return;
    }
    utf8proc_int32_t parts[LONGEST_FOLDING];
    utf8proc_ssize_t count = utf8proc_decompose_char(
        code, parts, LONGEST_FOLDING,
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_LUMP | UTF8PROC_IGNORE, &(int){0});
    int type = utf8proc_get_property(code)->decomp_type;
    bool folds = count >= 0 && count <= LONGEST_FOLDING && type != UTF8PROC_DECOMP_TYPE_SUPER &&
                 type != UTF8PROC_DECOMP_TYPE_SUB && type != UTF8PROC_DECOMP_TYPE_CIRCLE;
    for (utf8proc_ssize_t i = 0; folds && i < count; i++)
        folds = parts[i] < 0x80;
    for (utf8proc_ssize_t i = 0; i < (folds ? count : 1); i++)
        put_character(out, folds ? parts[i] : code);
}

static int hex_value(char c)
{
    c = to_lower(c);
    return is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : NOT_A_DIGIT;
}

/* &amp;, &#8211; or &#x2F; */
static bool take_entity(mntb_span *text, utf8proc_int32_t *code)
{
    static const struct {
        const char *name;
        utf8proc_int32_t code;
    } entities[] = {{"&nbsp;", ' '},  {"&quot;", '"'},  {"&apos;", '\''}, {"&amp;", '&'},
                    {"&ndash;", '-'}, {"&mdash;", '-'}, {"&minus;", '-'}, {"&sol;", '/'},
                    {"&ldquo;", '"'}, {"&rdquo;", '"'}, {"&lt;", '<'},    {"&gt;", '>'}};
    for (size_t i = 0; i < sizeof entities / sizeof *entities; i++) {
        *code = entities[i].code;
        if (mntb_span_take_prefix(text, entities[i].name))
            return true;
    }
    mntb_span rest = *text;
    if (!mntb_span_take_prefix(&rest, "&#"))
        return false;
    int base = mntb_span_take_prefix(&rest, "x") ? 16 : 10;
    for (*code = 0; hex_value(span_first(rest)) < base && *code <= 0x10ffff; rest.at++)
        *code = *code * base + hex_value(*rest.at);
    if (!*code || !span_take_char(&rest, ';'))
        return false;
    *code = utf8proc_codepoint_valid(*code) ? *code : REPLACEMENT;
    *text = rest;
    return true;
}

/* A terminal's ESC [ 1;32 m, as in a saved log. */
static bool take_colour_code(mntb_span *text)
{
    if (!mntb_span_take_prefix(text, "\x1b["))
        return false;
    span_skip(text, "0123456789;");
    text->at += is_letter(span_first(*text));
    return true;
}

/* Decodes in place. Working from the back undoes a link inside a link (%252F) in one pass. Returns
 * where the text now starts. */
static char *decode_percents(const char *start, char *end)
{
    char *out = end;
    for (const char *at = end; at > start;) {
        *--out = *--at;
        while (end - out >= 3 && out[0] == '%' && hex_value(out[1]) != NOT_A_DIGIT &&
               hex_value(out[2]) != NOT_A_DIGIT) {
            out[2] = (char)(hex_value(out[1]) * 16 + hex_value(out[2]));
            out += 2;
        }
    }
    return out;
}

bool mntb_is_plain(mntb_span text)
{
    static const uint8_t escapes[256] = {['%'] = 0x80, ['&'] = 0x80, ['\\'] = 0x80, [0x1b] = 0x80};
    uint8_t seen = 0;
    for (const char *at = text.at; at < text.end; at++)
        seen |= (uint8_t)*at | escapes[(uint8_t)*at];
    return seen < 0x80;
}

void mntb_put_plain(mntb_buffer *out, mntb_span text)
{
    mntb_buffer bytes = {0};
    mntb_buffer_append(&bytes, text.at, span_length(text));
    out->failed |= bytes.failed;
    if (bytes.size) {
        char *end = (char *)bytes.bytes + bytes.size;
        for (mntb_span rest = {decode_percents((char *)bytes.bytes, end), end};
             !span_is_empty(rest);) {
            if (take_colour_code(&rest))
                continue;
            rest.at += span_length(rest) > 1 && *rest.at == '\\' && is_one_of(rest.at[1], "/_-");
            utf8proc_int32_t code;
            if (*rest.at != '&' || !take_entity(&rest, &code))
                code = (uint8_t)*rest.at < 0x80 ? *rest.at++ : take_character(&rest);
            put_folded(out, code);
        }
    }
    mntb_buffer_free(&bytes);
}

mntb_span mntb_make_plain(mntb_span text, mntb_buffer *plain)
{
    plain->size = 0;
    mntb_put_plain(plain, text);
    return span_of_buffer(plain);
}

bool mntb_has_foreign_letter(mntb_span text)
{
    while (!span_is_empty(text)) {
        utf8proc_int32_t code = take_character(&text);
        utf8proc_category_t category = utf8proc_category(code);
        if (code >= 0x80 && category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO)
            return true;
    }
    return false;
}

void mntb_put_printable(mntb_buffer *out, mntb_span text)
{
    while (!span_is_empty(text)) {
        if (*text.at >= ' ' && *text.at <= '~') {
            mntb_buffer_put(out, (uint8_t)*text.at++);
            continue;
        }
        utf8proc_int32_t code = take_character(&text);
        put_character(out, is_control(code) ? ' ' : code);
    }
    mntb_put_text(out, "");
}

mntb_excerpt mntb_excerpt_of(mntb_span span)
{
    mntb_excerpt excerpt = {0};
    char *out = excerpt.text;
    while (!span_is_empty(span) && out < excerpt.text + sizeof excerpt.text - 8) {
        utf8proc_int32_t code = take_character(&span);
        out += utf8proc_encode_char(is_control(code) ? '?' : code, (uint8_t *)out);
    }
    if (!span_is_empty(span))
        memset(out, '.', 3);
    return excerpt;
}

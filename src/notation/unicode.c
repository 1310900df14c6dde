#include "notation/unicode.h"

static uint32_t from_windows_1252(uint8_t byte)
{
    switch (byte) {
    case 0x85:
        return 0x2026;
    case 0x91:
    case 0x92:
        return 0x2018 + (byte - 0x91u);
    case 0x93:
    case 0x94:
        return 0x201c + (byte - 0x93u);
    case 0x96:
    case 0x97:
        return 0x2013 + (byte - 0x96u);
    default:
        return byte;
    }
}

static bool is_character(uint32_t code)
{
    return code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

uint32_t mntb_take_utf8(mntb_span *span)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)*span->at++;
    if (lead < 0xc2 || lead > 0xf4)
        return from_windows_1252(lead);
    size_t more = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    uint32_t code = lead & (0x3fu >> more);
    for (size_t i = 0; i < more; i++) {
        if (i == span_length(*span) || ((uint8_t)span->at[i] & 0xc0) != 0x80)
            return lead;
        code = code << 6 | ((uint8_t)span->at[i] & 0x3f);
    }
    if (code < least[more] || !is_character(code))
        return lead;
    span->at += more;
    return code;
}

size_t mntb_encode_utf8(uint32_t code, char *out)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    if (!is_character(code))
        code = 0xfffd;
    size_t more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    for (size_t i = more; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(leads[more] | code);
    return more + 1;
}

static const struct {
    uint32_t first, last;
    const char *plain;
} look_alikes[] = {
    {0x85, 0x85, " "},       {0xa0, 0xa0, " "},     {0xab, 0xab, "\""},     {0xad, 0xad, ""},
    {0xbb, 0xbb, "\""},      {0xbd, 0xbd, "1/2"},   {0xd7, 0xd7, "x"},      {0xdf, 0xdf, "ss"},
    {0x2021, 0x2021, "#"},   {0x2260, 0x2260, "#"}, {0x2000, 0x200a, " "},  {0x200b, 0x200f, ""},
    {0x2010, 0x2015, "-"},   {0x2018, 0x201b, "'"}, {0x201c, 0x201f, "\""}, {0x2022, 0x2022, "*"},
    {0x2026, 0x2026, "..."}, {0x2028, 0x2029, " "}, {0x202a, 0x202e, ""},   {0x202f, 0x202f, " "},
    {0x2044, 0x2044, "/"},   {0x205f, 0x205f, " "}, {0x2060, 0x2069, ""},   {0x2212, 0x2212, "-"},
    {0x2215, 0x2215, "/"},   {0x3000, 0x3000, " "}, {0x3001, 0x3001, ","},  {0x3002, 0x3002, "."},
    {0x300c, 0x300f, "\""},  {0xfe0e, 0xfe0f, ""},  {0xfeff, 0xfeff, ""},
};

static void put_plain(mntb_buffer *plain, uint32_t code)
{
    if (code >= 0x2654 && code <= 0x265f) /* figurines */
        code = (uint32_t) "KQRBNPkqrbnp"[code - 0x2654];
    if (code >= 0xff01 && code <= 0xff5e) /* full-width forms */
        code -= 0xff01 - '!';
    for (size_t i = 0; code >= 0x80 && i < sizeof look_alikes / sizeof *look_alikes; i++) {
        if (code >= look_alikes[i].first && code <= look_alikes[i].last) {
            mntb_put_text(plain, look_alikes[i].plain);
            return;
        }
    }
    char bytes[4];
    mntb_buffer_append(plain, bytes, mntb_encode_utf8(code, bytes));
}

static int hex_value(char c)
{
    c = to_lower(c);
    return is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

/* &amp;, &#8211; or &#x2F; */
static bool take_entity(mntb_span *text, uint32_t *code)
{
    static const struct {
        const char *name;
        uint32_t code;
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
    uint32_t base = mntb_span_take_prefix(&rest, "x") ? 16 : 10;
    for (*code = 0; (uint32_t)hex_value(span_first(rest)) < base && *code <= 0x10ffff; rest.at++)
        *code = *code * base + (uint32_t)hex_value(*rest.at);
    if (!*code || !span_take_char(&rest, ';'))
        return false;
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

/* In place, from the back, so that a link inside a link (%252F) comes out in one pass. Returns
 * where the text now starts. */
static char *decode_percents(const char *start, char *end)
{
    char *out = end;
    for (const char *at = end; at > start;) {
        *--out = *--at;
        while (end - out >= 3 && out[0] == '%' && hex_value(out[1]) >= 0 &&
               hex_value(out[2]) >= 0) {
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

mntb_span mntb_make_plain(mntb_span text, mntb_buffer *plain)
{
    mntb_buffer bytes = {0};
    mntb_buffer_append(&bytes, text.at, span_length(text));
    plain->size = 0;
    plain->failed |= bytes.failed;
    if (bytes.size) {
        char *end = (char *)bytes.bytes + bytes.size;
        for (mntb_span rest = {decode_percents((char *)bytes.bytes, end), end};
             !span_is_empty(rest);) {
            if (take_colour_code(&rest))
                continue;
            rest.at += span_length(rest) > 1 && *rest.at == '\\' && is_one_of(rest.at[1], "/_-");
            uint32_t code;
            if (*rest.at != '&' || !take_entity(&rest, &code))
                code = mntb_take_utf8(&rest);
            put_plain(plain, code);
        }
    }
    mntb_buffer_free(&bytes);
    return span_of_buffer(plain);
}

mntb_excerpt mntb_excerpt_of(mntb_span span)
{
    mntb_excerpt excerpt = {0};
    char *out = excerpt.text;
    while (!span_is_empty(span) && out < excerpt.text + sizeof excerpt.text - 8) {
        uint32_t code = mntb_take_utf8(&span);
        bool control = code < ' ' || (code >= 0x7f && code < 0xa0);
        out += mntb_encode_utf8(control ? '?' : code, out);
    }
    if (!span_is_empty(span))
        memset(out, '.', 3);
    return excerpt;
}

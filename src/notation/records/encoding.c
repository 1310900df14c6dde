#include "notation/records/encoding.h"

#include "base/error.h"

#include <errno.h>
#include <uchardet/uchardet.h>

/* uchardet is sure of UTF-8 only after six characters outside ASCII, and would take a line with one
 * of them for Latin-1. So it is shown the text six times. */
enum {
    COPIES = 6
};

static bool starts_with(const mntb_buffer *raw, const char *bytes)
{
    return raw->size >= strlen(bytes) && !memcmp(raw->bytes, bytes, strlen(bytes));
}

static mntb_status refuse_containers(const mntb_buffer *raw, mntb_error *error)
{
    static const struct {
        const char *magic, *name;
    } containers[] = {{"\x1f\x8b", "a gzip file"},
                      {"\x28\xb5\x2f\xfd", "a zstd file"},
                      {"PK\x03\x04", "a zip archive, spreadsheet or document"},
                      {"\xd0\xcf\x11\xe0", "an Office document"},
                      {"{\\rt", "an RTF document"},
                      {"%PDF", "a PDF document"}};
    for (size_t i = 0; i < sizeof containers / sizeof *containers; i++)
        if (starts_with(raw, containers[i].magic))
            return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "this is %s: unpack it, or save it as text",
                             containers[i].name);
    return MNTB_OK;
}

static const char *encoding_of(mntb_decoder *decoder, mntb_span text)
{
    uchardet_reset(decoder->detector);
    for (int i = 0; i < COPIES; i++)
        uchardet_handle_data(decoder->detector, text.at, span_length(text));
    uchardet_data_end(decoder->detector);
    return uchardet_get_charset(decoder->detector);
}

/* A unit that is no character becomes a question mark, and so spoils only its own line. A character
 * that is cut short is left in `in`. */
static void convert(iconv_t converter, size_t unit, mntb_span *in, mntb_buffer *text)
{
    size_t left = span_length(*in), room = 4 * left;
    char *from = (char *)in->at, *out = mntb_buffer_reserve(text, room);
    if (!out)
        return;
    while (iconv(converter, &from, &left, &out, &room) == (size_t)-1 && errno == EILSEQ) {
        from += unit;
        left -= unit;
        *out++ = '?';
        room--;
    }
    if (unit == 1) /* some encodings hold the last letter back, in case an accent follows */
        iconv(converter, NULL, NULL, &out, &room);
    in->at = from;
    text->size = (size_t)(out - (char *)text->bytes);
}

mntb_status mntb_start_decoder(mntb_decoder *decoder, const mntb_buffer *first, mntb_error *error)
{
    decoder->detector = uchardet_new();
    decoder->unit = 1;
    mntb_span start = span_of_buffer(first);
    start.end = first->size > MNTB_SIGNATURE ? start.at + MNTB_SIGNATURE : start.end;
    const char *name = encoding_of(decoder, start);
    size_t unit = !strncmp(name, "UTF-16", 6) ? 2 : !strncmp(name, "UTF-32", 6) ? 4 : 1;
    if (unit == 1)
        return refuse_containers(first, error);
    decoder->converter = iconv_open("UTF-8", name);
    if ((intptr_t)decoder->converter == -1)
        return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, errno, "cannot read %s", name);
    decoder->unit = unit;
    return MNTB_OK;
}

void mntb_decode_stream(mntb_decoder *decoder, mntb_buffer *raw, mntb_buffer *text)
{
    if (decoder->unit == 1) {
        mntb_buffer_append(text, raw->bytes, raw->size);
        raw->size = 0;
        return;
    }
    mntb_span rest = span_of_buffer(raw);
    convert(decoder->converter, decoder->unit, &rest, text);
    raw->size = span_length(rest);
    memmove(raw->bytes, rest.at, raw->size);
}

static bool is_ascii(mntb_span text)
{
    uint8_t seen = 0;
    for (const char *at = text.at; at < text.end; at++)
        seen |= (uint8_t)*at;
    return seen < 0x80;
}

mntb_span mntb_decode_line(mntb_decoder *decoder, mntb_span line)
{
    if (decoder->unit > 1 || is_ascii(line))
        return line;
    const char *name = encoding_of(decoder, line);
    if (!*name || !strcmp(name, "UTF-8"))
        return line;
    iconv_t converter = iconv_open("UTF-8", name);
    if ((intptr_t)converter == -1)
        return line;
    decoder->scratch.size = 0;
    convert(converter, 1, &line, &decoder->scratch);
    iconv_close(converter);
    return span_of_buffer(&decoder->scratch);
}

void mntb_free_decoder(mntb_decoder *decoder)
{
    if (decoder->unit > 1)
        iconv_close(decoder->converter);
    if (decoder->detector)
        uchardet_delete(decoder->detector);
    mntb_buffer_free(&decoder->scratch);
    *decoder = (mntb_decoder){0};
}

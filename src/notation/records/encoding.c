#include "notation/records/encoding.h"

#include "base/error.h"

#include <errno.h>
#include <string.h>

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

/* Goes by the byte-order mark, or else by where the first character has its zero bytes. */
mntb_status mntb_start_decoder(mntb_decoder *decoder, const mntb_buffer *first, mntb_error *error)
{
    uint8_t bytes[MNTB_SIGNATURE] = {1, 1, 1, 1};
    memcpy(bytes, first->bytes, first->size < sizeof bytes ? first->size : sizeof bytes);
    bool little = starts_with(first, "\xff\xfe") || (bytes[0] && !bytes[1]);
    bool big = starts_with(first, "\xfe\xff") || (!bytes[0] && (bytes[1] || bytes[3]));
    bool wide = little ? !bytes[2] && !bytes[3] : !bytes[0] && !bytes[1];
    if (!little && !big) {
        decoder->unit = 1;
        return refuse_containers(first, error);
    }
    const char *name = wide ? (big ? "UTF-32BE" : "UTF-32LE") : (big ? "UTF-16BE" : "UTF-16LE");
    decoder->converter = iconv_open("UTF-8", name);
    if ((intptr_t)decoder->converter == -1)
        return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, errno, "cannot read %s", name);
    decoder->unit = wide ? 4 : 2;
    return MNTB_OK;
}

/* A unit that is no character becomes a question mark, and so spoils only its own line. */
static void convert(mntb_decoder *decoder, char **in, size_t *left, mntb_buffer *text)
{
    size_t room = 2 * *left;
    char *out = mntb_buffer_reserve(text, room);
    if (!out)
        return;
    while (iconv(decoder->converter, in, left, &out, &room) == (size_t)-1 && errno == EILSEQ) {
        *in += decoder->unit;
        *left -= decoder->unit;
        *out++ = '?';
        room--;
    }
    text->size = (size_t)(out - (char *)text->bytes);
}

void mntb_decode(mntb_decoder *decoder, mntb_buffer *raw, mntb_buffer *text)
{
    if (decoder->unit == 1) {
        mntb_buffer_append(text, raw->bytes, raw->size);
        raw->size = 0;
        return;
    }
    char *in = (char *)raw->bytes;
    convert(decoder, &in, &raw->size, text);
    memmove(raw->bytes, in, raw->size);
}

void mntb_free_decoder(mntb_decoder *decoder)
{
    if (decoder->unit > 1)
        iconv_close(decoder->converter);
    decoder->unit = 0;
}

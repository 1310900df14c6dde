#include "records/lines.h"

#include "base/error.h"
#include "notation/unicode.h"

enum {
    CHUNK = 1 << 16,
    SIGNATURE = 4 /* bytes that tell the encoding */
};

static bool starts_with(const mntb_buffer *raw, const char *bytes, size_t size)
{
    return raw->size >= size && !memcmp(raw->bytes, bytes, size);
}

static void drop_front(mntb_buffer *raw, size_t size)
{
    raw->size -= size;
    memmove(raw->bytes, raw->bytes + size, raw->size);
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
        if (starts_with(raw, containers[i].magic, strlen(containers[i].magic)))
            return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "this is %s: unpack it, or save it as text",
                             containers[i].name);
    return MNTB_OK;
}

/* By the byte-order mark, or else by where the first character has its zero bytes. */
static void detect_encoding(mntb_lines *lines)
{
    uint8_t first[SIGNATURE] = {1, 1, 1, 1};
    mntb_buffer *raw = &lines->raw;
    memcpy(first, raw->bytes, raw->size < SIGNATURE ? raw->size : SIGNATURE);
    bool little = starts_with(raw, "\xff\xfe", 2) || (first[0] && !first[1]);
    lines->big_endian = starts_with(raw, "\xfe\xff", 2) || (!first[0] && (first[1] || first[3]));
    bool wide = little ? !first[2] && !first[3] : !first[0] && !first[1];
    lines->unit = !little && !lines->big_endian ? 1 : wide ? 4 : 2;
}

static uint32_t unit_at(const mntb_lines *lines, size_t offset)
{
    uint32_t value = 0;
    for (size_t i = 0; i < lines->unit; i++)
        value =
            value << 8 | lines->raw.bytes[offset + (lines->big_endian ? i : lines->unit - 1 - i)];
    return value;
}

/* Moves whole characters from `raw` to `decoded`. No position needs a character past 16 bits, so
 * each half of a surrogate pair just becomes U+FFFD. */
static void decode(mntb_lines *lines)
{
    size_t used = lines->raw.size - lines->raw.size % lines->unit;
    lines->decoded.size = lines->taken = 0;
    if (lines->unit == 1)
        mntb_buffer_append(&lines->decoded, lines->raw.bytes, used);
    for (size_t offset = 0; lines->unit > 1 && offset < used; offset += lines->unit) {
        char bytes[4];
        mntb_buffer_append(&lines->decoded, bytes, mntb_encode_utf8(unit_at(lines, offset), bytes));
    }
    drop_front(&lines->raw, used);
}

static mntb_status refill(mntb_lines *lines, mntb_error *error)
{
    mntb_buffer *raw = &lines->raw;
    void *room = mntb_buffer_reserve(raw, CHUNK);
    if (!room)
        return mntb_no_memory(error, "reading text");
    size_t size = 0;
    mntb_status status = lines->stream.read(lines->stream.context, room, CHUNK, &size, error);
    if (status != MNTB_OK)
        return status;
    raw->size += size;
    lines->ended = size == 0;
    if (!lines->unit) {
        bool short_line = raw->size >= 2 && raw->bytes[raw->size - 1] == '\n';
        if (raw->size < SIGNATURE && !lines->ended && !short_line)
            return MNTB_OK;
        status = refuse_containers(raw, error);
        detect_encoding(lines);
    }
    decode(lines);
    return lines->decoded.failed ? mntb_no_memory(error, "reading text") : status;
}

/* Adds the decoded bytes up to the next line ending to the line, and says whether one was met. */
static bool extend_line(mntb_lines *lines)
{
    const uint8_t *start = lines->decoded.bytes + lines->taken;
    const uint8_t *end = lines->decoded.bytes + lines->decoded.size;
    start += lines->after_return && *start == '\n';
    const uint8_t *at = start;
    while (at < end && (*at > '\r' || *at < '\n')) /* LF, VT, FF and CR end lines */
        at++;
    size_t length = (size_t)(at - start), room = MNTB_MAX_TEXT + 1 - lines->line.size;
    if (!lines->cut)
        mntb_buffer_append(&lines->line, start, length < room ? length : room);
    lines->after_return = at < end && *at == '\r';
    lines->taken = (size_t)(at - lines->decoded.bytes) + (at < end);
    bool finished = at < end && !lines->cut;
    lines->cut = at == end && (lines->cut || length >= room);
    return finished;
}

mntb_status mntb_next_line(mntb_lines *lines, mntb_line *line, mntb_error *error)
{
    *line = (mntb_line){0};
    lines->line.size = 0;
    for (bool finished = false; !finished && lines->line.size <= MNTB_MAX_TEXT;) {
        if (lines->taken < lines->decoded.size) {
            finished = extend_line(lines);
        } else if (!lines->ended) {
            mntb_status status = refill(lines, error);
            if (status != MNTB_OK)
                return status;
        } else if (lines->line.size) {
            finished = true;
        } else {
            return MNTB_OK;
        }
        if (lines->line.failed)
            return mntb_no_memory(error, "a line of text");
    }
    mntb_span text = span_of_buffer(&lines->line);
    if (lines->line.size <= MNTB_MAX_TEXT)
        mntb_span_take_prefix(&text, "\xef\xbb\xbf");
    *line = (mntb_line){text.at, span_length(text), ++lines->number};
    return MNTB_OK;
}

void mntb_free_lines(mntb_lines *lines)
{
    mntb_buffer_free(&lines->raw);
    mntb_buffer_free(&lines->decoded);
    mntb_buffer_free(&lines->line);
}

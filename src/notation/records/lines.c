#include "notation/records/lines.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    CHUNK = 1 << 16
};

static mntb_status read_descriptor(void *context, void *bytes, size_t capacity, size_t *size,
                                   mntb_error *error)
{
    const mntb_lines *lines = context;
    if (lines->answers)
        fflush(lines->answers);
    ssize_t count;
    do
        count = read(lines->descriptor, bytes, capacity);
    while (count < 0 && errno == EINTR);
    if (count < 0)
        return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, errno, "cannot read it");
    *size = (size_t)count;
    return MNTB_OK;
}

mntb_status mntb_open_lines(mntb_lines *lines, const char *path, mntb_error *error)
{
    bool standard = !strcmp(path, "-");
    *lines = (mntb_lines){.stream = {read_descriptor, lines},
                          .name = standard ? "standard input" : path,
                          .descriptor = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC)};
    if (lines->descriptor < 0)
        return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, errno, "cannot open %s", path);
    return MNTB_OK;
}

static mntb_status read_bytes(void *context, void *bytes, size_t capacity, size_t *size,
                              mntb_error *error)
{
    (void)error;
    mntb_span *rest = context;
    *size = span_length(*rest) < capacity ? span_length(*rest) : capacity;
    if (*size) {
        memcpy(bytes, rest->at, *size);
        rest->at += *size;
    }
    return MNTB_OK;
}

void mntb_open_bytes(mntb_lines *lines, const void *bytes, size_t size)
{
    const char *start = size ? bytes : "";
    *lines = (mntb_lines){
        .stream = {read_bytes, &lines->bytes}, .name = "the text", .bytes = {start, start + size}};
}

static mntb_status check_limits(const mntb_lines *lines, mntb_error *error)
{
    if (lines->limit && lines->size > lines->limit)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "%.200s is too large: the limit is %llu bytes",
                         lines->name, (unsigned long long)lines->limit);
    if (lines->skipped > MNTB_MAX_SKIPPED)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT,
                         "line %llu has not ended after %d MiB, so the rest is not read",
                         (unsigned long long)lines->number, MNTB_MAX_SKIPPED >> 20);
    return MNTB_OK;
}

static mntb_status refill(mntb_lines *lines, mntb_error *error)
{
    mntb_buffer *raw = &lines->raw;
    void *room = mntb_buffer_reserve(raw, CHUNK);
    if (!room)
        return mntb_no_memory(error, "reading text");
    size_t size = 0;
    mntb_status status = lines->stream.read(lines->stream.context, room, CHUNK, &size, error);
    lines->size += size;
    lines->skipped = lines->cut ? lines->skipped + size : 0;
    if (status == MNTB_OK)
        status = check_limits(lines, error);
    if (status != MNTB_OK)
        return status;
    raw->size += size;
    lines->ended = size == 0;
    if (!lines->decoder.unit) {
        bool short_line = raw->size >= 2 && raw->bytes[raw->size - 1] == '\n';
        if (raw->size < MNTB_SIGNATURE && !lines->ended && !short_line)
            return MNTB_OK;
        status = mntb_start_decoder(&lines->decoder, raw, error);
        if (status != MNTB_OK)
            return status;
    }
    lines->decoded.size = lines->taken = 0;
    mntb_decode_stream(&lines->decoder, raw, &lines->decoded);
    return lines->decoded.failed ? mntb_no_memory(error, "reading text") : MNTB_OK;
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

void mntb_unread_lines(mntb_lines *lines, mntb_span text)
{
    mntb_buffer all = {0};
    mntb_span later = span_of_buffer(&lines->unread);
    mntb_buffer_append(&all, text.at, span_length(text));
    mntb_buffer_put(&all, '\n');
    for (size_t i = 0; i < all.size; i++)
        lines->number -= all.bytes[i] == '\n';
    mntb_buffer_append(&all, later.at + lines->reread, span_length(later) - lines->reread);
    mntb_buffer_free(&lines->unread);
    lines->unread = all;
    lines->reread = 0;
}

static mntb_line reread(mntb_lines *lines)
{
    mntb_span rest = span_of_buffer(&lines->unread);
    rest.at += lines->reread;
    mntb_span text = mntb_span_take_until(&rest, "\n");
    lines->reread += span_length(text) + 1;
    return (mntb_line){text.at, span_length(text), ++lines->number};
}

mntb_status mntb_next_line(mntb_lines *lines, mntb_line *line, mntb_error *error)
{
    *line = (mntb_line){0};
    if (lines->unread.failed)
        return mntb_no_memory(error, "a line of text");
    if (lines->reread < lines->unread.size) {
        *line = reread(lines);
        return MNTB_OK;
    }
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
    if (lines->line.size <= MNTB_MAX_TEXT) {
        mntb_span_take_prefix(&text, "\xef\xbb\xbf"); /* on any line, as files are joined */
        text = mntb_decode_line(&lines->decoder, text);
    }
    if (lines->decoder.scratch.failed)
        return mntb_no_memory(error, "a line of text");
    *line = (mntb_line){text.at, span_length(text), ++lines->number};
    return MNTB_OK;
}

void mntb_free_lines(mntb_lines *lines)
{
    mntb_buffer_free(&lines->raw);
    mntb_buffer_free(&lines->decoded);
    mntb_buffer_free(&lines->line);
    mntb_buffer_free(&lines->unread);
    mntb_free_decoder(&lines->decoder);
    if (lines->descriptor > STDIN_FILENO)
        close(lines->descriptor);
}

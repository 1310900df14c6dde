/* Splits variants.ini into sections and settings, with inih. Only one section is held at a time. */
#include "notation/variants/section.h"

#include "base/error.h"
#include "notation/records/lines.h"
#include "notation/unicode.h"

#include <ini.h>

typedef struct reader {
    mntb_lines lines;
    mntb_buffer plain;
    unsigned long line;
    bool cut, after_heading;
    bool awaited; /* inih has been given a line that should come back as a setting */
    ini_section section;
    size_t sections;
    ini_visitor *visit;
    void *context;
    mntb_status status;
    mntb_error *error;
} reader;

static void copy_trimmed(char *out, size_t capacity, const char *text, size_t length)
{
    mntb_span trimmed = mntb_span_trim((mntb_span){text, text + length});
    snprintf(out, capacity, "%.*s", (int)span_length(trimmed), trimmed.at);
}

static void end_section(reader *in)
{
    if (in->status == MNTB_OK && in->sections)
        in->status = in->visit(in->context, &in->section, in->error);
}

static void refuse_line(reader *in, mntb_status status, const char *cause, int number)
{
    if (in->status == MNTB_OK)
        in->status = MNTB_FAIL(in->error, status, "%.200s, line %lu: %s %d", in->lines.name,
                               in->line, cause, number);
}

static void begin_section(reader *in, const char *heading)
{
    end_section(in);
    if (++in->sections > INI_MAX_SECTIONS)
        refuse_line(in, MNTB_OVER_LIMIT, "the limit for the variants in a file is",
                    INI_MAX_SECTIONS);
    ini_section *section = &in->section;
    size_t length = strcspn(heading, ":");
    const char *parent = heading + length + (heading[length] == ':');
    copy_trimmed(section->name, sizeof section->name, heading, length);
    copy_trimmed(section->parent, sizeof section->parent, parent, strlen(parent));
    section->line = in->line;
    section->bad_line = section->count = 0;
}

static void add_setting(reader *in, const char *key, const char *value)
{
    if (in->section.count == INI_MAX_SETTINGS) {
        refuse_line(in, MNTB_OVER_LIMIT, "the limit for a variant's settings is", INI_MAX_SETTINGS);
        return;
    }
    ini_setting *setting = &in->section.settings[in->section.count++];
    *setting = (ini_setting){.line = in->line, .cut = in->cut};
    copy_trimmed(setting->key, sizeof setting->key, key, strlen(key));
    copy_trimmed(setting->value, sizeof setting->value, value, strcspn(value, "#"));
}

static int take_pair(void *context, const char *heading, const char *key, const char *value)
{
    reader *in = context;
    if (in->after_heading)
        begin_section(in, heading);
    else if (in->sections)
        add_setting(in, key, value ? value : "");
    in->after_heading = in->awaited = false;
    return 1;
}

static void note_heading(reader *in, mntb_span text)
{
    const char *end = memchr(text.at, ']', span_length(text));
    if (!end || end - text.at > INI_HEADING_SIZE || strcspn(text.at, ";") < (size_t)(end - text.at))
        refuse_line(in, MNTB_BAD_SYNTAX, "a heading is [name] or [name:parent], of a length up to",
                    INI_HEADING_SIZE - 1);
    in->after_heading = true;
}

/* Lines go to inih trimmed, so that none continues the one before. A heading is followed by a
 * dummy setting, since inih does not report a section that has none. */
static char *give_line(char *out, int capacity, void *context)
{
    reader *in = context;
    if (in->after_heading)
        return snprintf(out, (size_t)capacity, "x=") ? out : NULL;
    if (in->awaited && !in->section.bad_line)
        in->section.bad_line = in->line;
    mntb_line line = {0};
    if (in->status == MNTB_OK)
        in->status = mntb_next_line(&in->lines, &line, in->error);
    if (in->status != MNTB_OK || !line.text)
        return NULL;
    mntb_span text = mntb_span_trim(mntb_make_plain(span_of_line(line), &in->plain));
    if (in->plain.failed)
        in->status = mntb_no_memory(in->error, "the variants");
    int room = capacity < INI_LINE_SIZE ? capacity - 2 : INI_LINE_SIZE - 2;
    in->line = (unsigned long)line.number;
    in->cut = span_length(text) > (size_t)room;
    snprintf(out, (size_t)capacity, "%.*s", in->cut ? room : (int)span_length(text), text.at);
    in->awaited = *out && *out != '#' && *out != ';';
    if (*out == '[')
        note_heading(in, (mntb_span){out, out + strlen(out)});
    return in->status == MNTB_OK ? out : NULL;
}

mntb_status ini_read_sections(const char *path, ini_visitor *visit, void *context,
                              mntb_error *error)
{
    reader *in = calloc(1, sizeof *in);
    if (!in)
        return mntb_no_memory(error, "the variants");
    in->visit = visit;
    in->context = context;
    in->error = error;
    in->status = mntb_open_lines(&in->lines, path, error);
    if (in->status == MNTB_OK) {
        in->lines.limit = INI_MAX_BYTES;
        if (ini_parse_stream(give_line, in, take_pair, in) < 0)
            in->status = mntb_no_memory(error, "the variants");
        end_section(in);
        if (in->status == MNTB_OK && !in->sections)
            in->status = MNTB_FAIL(
                error, MNTB_BAD_SYNTAX,
                "%.200s has no variant: each begins with a line such as [name:chess]", path);
        mntb_free_lines(&in->lines);
        mntb_buffer_free(&in->plain);
    }
    mntb_status status = in->status;
    free(in);
    return status;
}

const char *const ini_sides[2] = {"White", "Black"};

const ini_setting *ini_take(ini_section *section, const char *key, const char *ending)
{
    const ini_setting *last = NULL;
    size_t length = strlen(key);
    for (ini_setting *at = section->settings; at < section->settings + section->count; at++)
        if (!strncmp(at->key, key, length) && !strcmp(at->key + length, ending)) {
            at->used = true;
            last = *at->value ? at : last;
        }
    return last;
}

const ini_setting *ini_read(section_reader *in, const char *key, const char *ending)
{
    const ini_setting *setting = ini_take(in->section, key, ending);
    if (setting && setting->cut && in->status == MNTB_OK)
        in->status = MNTB_FAIL(in->error, MNTB_OVER_LIMIT,
                               "line %lu is longer than the limit of %d characters", setting->line,
                               INI_LINE_SIZE - 2);
    return in->status == MNTB_OK ? setting : NULL;
}

void ini_refuse(section_reader *in, const ini_setting *setting, const char *expected)
{
    in->status = MNTB_FAIL(in->error, MNTB_BAD_SYNTAX, "line %lu: %s must be %s, not '%.64s'",
                           setting->line, setting->key, expected, setting->value);
}

#include "query.h"

#include "base/error.h"
#include "cli/report.h"

cli_option query_board_option(mntb_read_options *options)
{
    return (cli_option){"board", "B", "the board of a piece list (default: 8x8); a FEN must agree",
                        cli_read_board, &options->board};
}

cli_option query_game_end_option(mntb_read_options *options)
{
    return (cli_option){"game-end", NULL,
                        "take a PGN game's last position, even if it has a FEN tag", cli_read_flag,
                        &options->game_end};
}

mntb_status query_load_rules(cli_rules *rules, mntb_read_options *options, mntb_error *error)
{
    mntb_status status = cli_load_rules(rules, error);
    options->variant = rules->variant;
    options->rule = rules->rule;
    options->find_variant = variants_find;
    options->finder = rules->file;
    return status;
}

mntb_status query_read_operands(const cli_arguments *arguments, const mntb_read_options *options,
                                mntb_reading *reading, mntb_error *error)
{
    mntb_buffer text = {0};
    for (int i = 0; i < arguments->count; i++)
        mntb_buffer_format(&text, "%s ", arguments->operands[i]);
    mntb_status status =
        text.failed ? mntb_no_memory(error, "the position")
                    : mntb_read_position((char *)text.bytes, text.size, options, reading, error);
    mntb_buffer_free(&text);
    if (status == MNTB_OK && *reading->warning)
        cli_note("warning: %s", reading->warning);
    return status;
}

/* A damaged table matters more than a missing one, and that more than a bad row. */
static int graver(int code, int other)
{
    if (code == EXIT_REFUTED || other == EXIT_REFUTED)
        return EXIT_REFUTED;
    return code > other ? code : other;
}

mntb_status query_open_file(query_file *file, const char *path, const mntb_read_options *options,
                            mntb_error *error)
{
    *file = (query_file){.records.options = *options};
    mntb_status status = mntb_open_lines(&file->records.lines, path, error);
    file->records.lines.answers = stdout;
    return status;
}

bool query_next_record(query_file *file, mntb_line *record)
{
    const char *name = file->records.lines.name;
    mntb_error error;
    if (ferror(stdout))
        return false;
    if (mntb_next_record(&file->records, record, &error) != MNTB_OK) {
        cli_note("%s: %s", name, error.message);
        file->code = graver(file->code, cli_exit_code(error.status));
        return false;
    }
    if (record->text)
        file->line = record->number;
    else if (!file->line)
        cli_note("warning: %s holds no position", name);
    return record->text;
}

bool query_next_position(query_file *file, mntb_reading *reading, mntb_error *error)
{
    mntb_line record;
    if (!query_next_record(file, &record))
        return false;
    error->status =
        mntb_read_position(record.text, record.length, &file->records.options, reading, error);
    if (error->status != MNTB_OK)
        query_blame(file, error);
    else
        query_warn(file, reading->warning);
    return true;
}

void query_warn(const query_file *file, const char *warning)
{
    if (*warning)
        cli_note("%s, line %llu: warning: %s", file->records.lines.name,
                 (unsigned long long)file->line, warning);
}

void query_blame(query_file *file, const mntb_error *error)
{
    cli_note("%s, line %llu: %s", file->records.lines.name, (unsigned long long)file->line,
             error->message);
    file->code = graver(file->code, cli_exit_code(error->status));
}

int query_close_file(query_file *file)
{
    mntb_free_records(&file->records);
    return file->code;
}

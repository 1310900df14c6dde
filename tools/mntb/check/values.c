#include "check/values.h"

#include "base/error.h"
#include "cli/options.h"
#include "notation/notation.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    FILES,
    RANKS,
    MOVES,
    FEN,
    COLUMNS
};

typedef struct reader {
    int place[COLUMNS]; /* of each column in a line, from 1; 0 until the header is read */
    mntb_buffer *values;
} reader;

/* Lines end in LF, CR or both. */
static char *take_line(char **cursor)
{
    char *line = *cursor, *end = line + strcspn(line, "\r\n");
    *cursor = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    return line;
}

/* Takes the next field from the line, without the spaces and quotes around it. */
static char *take_field(char **cursor)
{
    static const char padding[] = " \"";
    char *field = *cursor + strspn(*cursor, padding), *end = field + strcspn(field, "\t");
    *cursor = *end ? end + 1 : NULL;
    while (end > field && strchr(padding, end[-1]))
        end--;
    *end = '\0';
    return field;
}

static mntb_status read_header(reader *self, char *line, mntb_error *error)
{
    static const char *const names[COLUMNS] = {"files", "ranks", "moves", "fen"};
    for (int place = 1; line; place++) {
        const char *field = take_field(&line);
        for (int column = 0; column < COLUMNS; column++)
            if (!self->place[column] && strcasecmp(field, names[column]) == 0)
                self->place[column] = place;
    }
    for (int column = 0; column < COLUMNS; column++)
        if (!self->place[column])
            return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                             "the header has no column '%s' (this must be UTF-8 with tabs between "
                             "columns, as 'mntb longest --format tsv' writes it)",
                             names[column]);
    return MNTB_OK;
}

static mntb_status read_krk(const char *fen, claim_value *value, mntb_error *error)
{
    mntb_reading reading;
    mntb_status status = mntb_read_position(
        fen, strlen(fen), &(mntb_read_options){.board = value->board}, &reading, error);
    if (status != MNTB_OK)
        return status;
    const mntb_position *position = &reading.position;
    if (strcmp(mntb_material_name(position).text, "KRvK") != 0 ||
        position->side_to_move != MNTB_WHITE)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "the position is not KRvK with White to move");
    value->position = claim_krk_of(position->pieces);
    return MNTB_OK;
}

static mntb_status read_value(const char *const *fields, claim_value *value, mntb_error *error)
{
    int64_t numbers[FEN] = {0};
    bool has_mate = *fields[MOVES] || *fields[FEN];
    for (int column = 0; column < (has_mate ? FEN : MOVES); column++)
        if (cli_read_integer(fields[column], 1, INT32_MAX / 2, &numbers[column], error) != MNTB_OK)
            return MNTB_BAD_SYNTAX;
    *value = (claim_value){{(int32_t)numbers[FILES], (int32_t)numbers[RANKS]},
                           .moves = (int32_t)numbers[MOVES]};
    mntb_status status = mntb_check_board(numbers[FILES], numbers[RANKS], error);
    if (status == MNTB_OK && has_mate)
        return read_krk(fields[FEN], value, error);
    if (status == MNTB_OK && mntb_upright(value->board).files > 2)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "the moves and the position are missing");
    return status;
}

static mntb_status add_value(mntb_buffer *values, claim_value value, mntb_error *error)
{
    const claim_value *known = (const claim_value *)values->bytes;
    for (size_t i = 0; i < values->size / sizeof value; i++)
        if (mntb_same_board(mntb_upright(known[i].board), mntb_upright(value.board)) &&
            known[i].moves != value.moves)
            return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "%dx%d has %d moves here but %d earlier",
                             value.board.files, value.board.ranks, value.moves, known[i].moves);
    mntb_buffer_append(values, &value, sizeof value);
    return values->failed ? mntb_no_memory(error, "the values") : MNTB_OK;
}

/* A blank line or a comment. A spreadsheet's #N/A is neither. */
static bool holds_no_row(const char *line)
{
    line += strspn(line, " \t\"");
    return !*line || (*line == '#' && (line[1] == ' ' || !strchr(line, '\t')));
}

static mntb_status read_line(reader *self, char *line, mntb_error *error)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0)
        line += strlen(byte_order_mark);
    if (holds_no_row(line))
        return MNTB_OK;
    if (!self->place[FILES])
        return read_header(self, line, error);

    const char *fields[COLUMNS] = {"", "", "", ""};
    for (int place = 1; line; place++) {
        const char *field = take_field(&line);
        for (int column = 0; column < COLUMNS; column++)
            if (self->place[column] == place)
                fields[column] = field;
    }
    if (strcasecmp(fields[FILES], "files") == 0)
        return MNTB_OK; /* the header again, as when files are joined */
    claim_value value;
    mntb_status status = read_value(fields, &value, error);
    return status != MNTB_OK ? status : add_value(self->values, value, error);
}

static mntb_status read_lines(FILE *file, const char *path, mntb_buffer *values, mntb_error *error)
{
    reader self = {.values = values};
    char *line = NULL;
    size_t capacity = 0, number = 0, size_before = values->size;
    mntb_error cause;
    mntb_status status = MNTB_OK;
    while (status == MNTB_OK && getline(&line, &capacity, file) >= 0)
        for (char *rest = line; status == MNTB_OK && *rest; number++)
            status = read_line(&self, take_line(&rest), &cause);
    int system_cause = errno;
    free(line);
    if (status != MNTB_OK)
        return MNTB_FAIL(error, status, "%.200s, line %zu: %s", path, number, cause.message);
    if (!feof(file))
        return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, system_cause, "cannot read %s", path);
    if (values->size == size_before)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "%.200s has no rows of values", path);
    return MNTB_OK;
}

mntb_status check_read_values(const char *path, mntb_buffer *values, mntb_error *error)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return MNTB_FAIL_SYSTEM(error, MNTB_UNREADABLE_FILE, errno, "cannot open %s", path);
    mntb_status status = read_lines(file, path, values, error);
    fclose(file);
    return status;
}

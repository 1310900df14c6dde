#include "check/values.h"

#include "base/error.h"
#include "notation/records/rows.h"

#include <strings.h>

enum {
    FILES,
    RANKS,
    MOVES,
    FEN,
    NEEDED_COLUMNS,
    MATERIAL = NEEDED_COLUMNS,
    SOURCE,
    VARIANT,
    FAIRY,
    COLUMNS
};

enum {
    MOST_FILE_BYTES = 256 << 20
};

static const char *const NAMES[COLUMNS] = {"files",    "ranks",  "moves",   "fen",
                                           "material", "source", "variant", "fairy"};

static mntb_status read_header(const mntb_row *row, size_t places[COLUMNS], mntb_error *error)
{
    for (int column = 0; column < COLUMNS; column++)
        if ((places[column] = mntb_find_column(row, NAMES[column])) == MNTB_NO_COLUMN &&
            column < NEEDED_COLUMNS)
            return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                             "the header has no column '%s', as that of 'mntb longest --format "
                             "tsv' has",
                             NAMES[column]);
    return MNTB_OK;
}

static mntb_status read_number(mntb_span cell, int32_t *number, mntb_error *error)
{
    mntb_span rest = cell;
    bool found = mntb_span_take_whole_number(&rest, number);
    if (found && *number > 0 && *number < MNTB_HUGE_NUMBER && span_is_empty(rest))
        return MNTB_OK;
    return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "'%.64s' is not a whole number from 1 to %d", cell.at,
                     MNTB_HUGE_NUMBER - 1);
}

static mntb_status read_position(const claim *subject, mntb_span fen, claim_value *value,
                                 mntb_error *error)
{
    mntb_reading reading;
    mntb_status status = mntb_read_position(
        fen.at, span_length(fen), &(mntb_read_options){.board = value->board}, &reading, error);
    if (status != MNTB_OK)
        return status;
    const mntb_position *position = &reading.position;
    mntb_table_id table = claim_table(subject, value->board);
    if (strcmp(mntb_material_name(position).text, table.material) != 0 ||
        position->side_to_move != MNTB_WHITE)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "the position is not %s with White to move",
                         table.material);
    value->position = claim_squares_of(position->pieces);
    return MNTB_OK;
}

/* R writes an empty column as NA. */
static bool is_blank(mntb_span cell)
{
    return span_is_empty(cell) || !strcmp(cell.at, "NA");
}

/* A letter may stand for any piece under a variant or --fairy, so the position alone cannot tell.
 */
static mntb_status check_rules(const claim *subject, const mntb_row *row,
                               const size_t places[COLUMNS], mntb_error *error)
{
    mntb_table_id table = claim_table(subject, (mntb_board){0});
    for (int column = VARIANT; column <= FAIRY; column++)
        if (!is_blank(mntb_cell(row, places[column])))
            return MNTB_FAIL(
                error, MNTB_BAD_SYNTAX,
                "the row was made under other rules (--%s %.64s), so it is no evidence "
                "about orthodox %s",
                NAMES[column], mntb_cell(row, places[column]).at, table.material);
    mntb_span material = mntb_cell(row, places[MATERIAL]);
    if (!is_blank(material) && strcasecmp(material.at, table.material) != 0)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "the row is of %.64s, not %s", material.at,
                         table.material);
    return MNTB_OK;
}

static mntb_status read_value(const claim *subject, const mntb_row *row,
                              const size_t places[COLUMNS], claim_value *value, mntb_error *error)
{
    if (check_rules(subject, row, places, error) != MNTB_OK)
        return MNTB_BAD_SYNTAX;
    mntb_span fen = mntb_cell(row, places[FEN]);
    bool has_mate = !span_is_empty(mntb_cell(row, places[MOVES])) || !span_is_empty(fen);
    int32_t *numbers[] = {&value->board.files, &value->board.ranks, &value->moves};
    for (int column = FILES; column <= (has_mate ? MOVES : RANKS); column++)
        if (read_number(mntb_cell(row, places[column]), numbers[column], error) != MNTB_OK)
            return MNTB_BAD_SYNTAX;
    mntb_status status = mntb_check_board(value->board.files, value->board.ranks, error);
    if (status == MNTB_OK && has_mate)
        return read_position(subject, fen, value, error);
    if (status == MNTB_OK && mntb_upright(value->board).files > 2)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "the moves and the position are missing");
    return status;
}

static mntb_status blame(const char *path, uint64_t line, mntb_status status, const char *cause,
                         mntb_error *error)
{
    return MNTB_FAIL(error, status, "%.200s, line %llu: %s", path, (unsigned long long)line, cause);
}

/* A title may come before the header, and the header may come again, as when files are joined. */
static mntb_status read_rows(const claim *subject, mntb_lines *lines, const char *path, size_t file,
                             mntb_buffer *values, mntb_error *error)
{
    mntb_row row = {0};
    size_t places[COLUMNS] = {MNTB_NO_COLUMN};
    mntb_status status;
    while ((status = mntb_next_row(lines, &row, error)) == MNTB_OK && row.line) {
        claim_value value = {.file = file, .line = row.line};
        mntb_error cause;
        if (mntb_find_column(&row, NAMES[RANKS]) != MNTB_NO_COLUMN)
            status = read_header(&row, places, &cause);
        else if (places[FILES] == MNTB_NO_COLUMN)
            row.delimiter = 0;
        else if (mntb_span_is(mntb_cell(&row, places[SOURCE]), "theorem"))
            continue;
        else if ((status = read_value(subject, &row, places, &value, &cause)) == MNTB_OK)
            mntb_buffer_append(values, &value, sizeof value);
        if (status != MNTB_OK) {
            blame(path, row.line, status, cause.message, error);
            break;
        }
    }
    mntb_free_row(&row);
    return status == MNTB_OK && values->failed ? mntb_no_memory(error, "the values") : status;
}

static mntb_status read_file(const claim *subject, const char *path, size_t file,
                             mntb_buffer *values, mntb_error *error)
{
    mntb_lines lines;
    size_t size_before = values->size;
    mntb_status status = mntb_open_lines(&lines, path, error);
    if (status != MNTB_OK)
        return status;
    lines.limit = MOST_FILE_BYTES;
    status = read_rows(subject, &lines, path, file, values, error);
    mntb_free_lines(&lines);
    if (status == MNTB_OK && values->size == size_before)
        return MNTB_FAIL(
            error, MNTB_BAD_SYNTAX,
            "%.200s has no solved rows under a header with the columns files, ranks, moves and fen",
            path);
    return status;
}

static int compare_values(const void *first, const void *second)
{
    const claim_value *a = first, *b = second;
    int order = claim_compare_values(a, b);
    return order ? order : (a->file != b->file ? a->file < b->file : a->line < b->line) ? -1 : 1;
}

/* Keeps the first value of each board. */
static mntb_status sort(claim_values *values, const char *const *paths, mntb_error *error)
{
    qsort(values->list, values->count, sizeof *values->list, compare_values);
    claim_value *kept = values->list;
    for (const claim_value *next = kept + 1; next < values->list + values->count; next++)
        if (claim_compare_values(kept, next)) {
            *++kept = *next;
        } else if (kept->moves != next->moves) {
            char cause[96];
            snprintf(cause, sizeof cause, "%dx%d has %d moves here but %d earlier",
                     next->board.files, next->board.ranks, next->moves, kept->moves);
            return blame(paths[next->file], next->line, MNTB_BAD_SYNTAX, cause, error);
        }
    values->count = (size_t)(kept + 1 - values->list);
    return MNTB_OK;
}

mntb_status check_read_values(const claim *subject, const char *const *paths, size_t path_count,
                              claim_values *values, mntb_error *error)
{
    mntb_buffer all = {0};
    mntb_status status = MNTB_OK;
    for (size_t file = 0; file < path_count && status == MNTB_OK; file++)
        status = read_file(subject, paths[file], file, &all, error);
    *values = (claim_values){(claim_value *)all.bytes, all.size / sizeof(claim_value)};
    if (status == MNTB_OK && values->count)
        status = sort(values, paths, error);
    if (status != MNTB_OK) {
        mntb_buffer_free(&all);
        *values = (claim_values){0};
    }
    return status;
}

/* mntb explain: the table of who controls each square around a king. */
#include "cli/json.h"
#include "cli/report.h"
#include "explain.h"
#include "problems/directmate/control.h"

#include <string.h>

static const char *const verdict_keys[] = {"none", "check", "mate", "stalemate"};
static const char *const effect_keys[] = {"", "controls", "through-king", "blocks"};
static const char *const effect_marks[] = {".", "x", "*", "o"};

static bool is_flight(const control_table *table, int column)
{
    return column > 0 && table->totals[column] == 0;
}

static void print_grid(const mntb_position *position, const control_table *table)
{
    int width = 4;
    for (int column = 0; column < table->square_count; column++) {
        int needed = (int)strlen(mntb_square_name(table->squares[column]).text) + 2;
        width = needed > width ? needed : width;
    }
    const int name_width = 10;
    printf("%*s", 6 + name_width, "");
    for (int column = 0; column < table->square_count; column++)
        printf("%*s", width, mntb_square_name(table->squares[column]).text);
    for (const control_row *row = table->rows; row < table->rows + table->row_count; row++) {
        printf("\n%s %-*s", mntb_colour_name(row->piece.colour), name_width,
               name_piece(position, row->piece).text);
        for (int column = 0; column < table->square_count; column++)
            printf("%*s", width, effect_marks[row->effects[column]]);
    }
    printf("\n%-*s", 6 + name_width, "Total");
    for (int column = 0; column < table->square_count; column++)
        printf("%*d", width, table->totals[column]);
    puts("\n\nx controls   * controls through the king   o blocks\n");
}

static const char *verdict_words(const mntb_position *position, const control_table *table)
{
    switch (table->verdict) {
    case VERDICT_MATE:
        return "is checkmated: no flight, and no other piece can help";
    case VERDICT_STALEMATE:
        return "is stalemated: no check, no flight, and no other piece can move";
    case VERDICT_CHECK:
        return table->flight_count ? "is in check"
                                   : "is in check, but another piece can capture or interpose";
    default:
        if (position->side_to_move != table->colour)
            return "is not in check, and not to move";
        return table->flight_count ? "is not in check"
                                   : "is not in check, and another piece can move";
    }
}

static int print_text(const problem *posed, const control_table *table)
{
    if (!problem_print(posed))
        return cli_no_memory();
    print_grid(&posed->position, table);
    printf("Flights of the king on %s:", mntb_square_name(table->squares[0]).text);
    for (int i = 0; i < table->flight_count; i++)
        printf(" %s", mntb_square_name(table->flights[i]).text);
    printf("%s\n%s %s.\n", table->flight_count ? "" : " none", mntb_colour_name(table->colour),
           verdict_words(&posed->position, table));
    return EXIT_DONE;
}

static void put_row(cli_rows *rows, const control_table *table, const char *piece, const char *role,
                    const int *cells)
{
    cli_put_text(rows, "piece", piece);
    cli_put_text(rows, "role", role);
    for (int column = 0; column < table->square_count; column++)
        cli_put_number(rows, mntb_square_name(table->squares[column]).text, cells[column]);
    cli_end_row(rows);
}

/* Each square is a column. Cells are numbers, so that a spreadsheet can add them up. */
static int print_tsv(const mntb_position *position, const control_table *table)
{
    char columns[sizeof "piece role" + FIELD_MAX_SQUARES * sizeof(mntb_name)];
    char *end = stpcpy(columns, "piece role");
    int cells[FIELD_MAX_SQUARES];
    for (int column = 0; column < table->square_count; column++)
        end = stpcpy(stpcpy(end, " "), mntb_square_name(table->squares[column]).text);
    cli_rows rows = cli_start_rows(FORMAT_TSV, columns);
    for (const control_row *row = table->rows; row < table->rows + table->row_count; row++) {
        for (int column = 0; column < table->square_count; column++)
            cells[column] = row->effects[column] != EFFECT_NONE;
        put_row(&rows, table, name_piece(position, row->piece).text,
                effect_keys[row->piece.colour == table->colour ? EFFECT_BLOCKS : EFFECT_CONTROLS],
                cells);
    }
    put_row(&rows, table, "total", NULL, table->totals);
    for (int column = 0; column < table->square_count; column++)
        cells[column] = is_flight(table, column);
    put_row(&rows, table, "flights", verdict_keys[table->verdict], cells);
    return cli_finish_rows(&rows);
}

static json_t *row_json(const mntb_position *position, const control_table *table,
                        const control_row *row)
{
    json_t *effects = json_array();
    for (int column = 0; column < table->square_count; column++) {
        control_effect effect = row->effects[column];
        cli_json_push(&effects, effect ? json_string(effect_keys[effect]) : json_null());
    }
    return json_pack("{ss ss so}", "piece", name_piece(position, row->piece).text, "colour",
                     colour_key(row->piece.colour), "effects", effects);
}

static int print_json(const problem *posed, const control_table *table)
{
    json_t *pieces = json_array(), *totals = json_array();
    for (int row = 0; row < table->row_count; row++)
        cli_json_push(&pieces, row_json(&posed->position, table, &table->rows[row]));
    for (int column = 0; column < table->square_count; column++)
        cli_json_push(&totals, json_integer(table->totals[column]));
    cli_rows rows = cli_start_object(FORMAT_JSON, "");
    problem_put(&rows, posed);
    cli_put_text(&rows, "defender", colour_key(table->colour));
    cli_put_json(&rows, "squares", cli_json_squares(table->squares, table->square_count));
    cli_put_json(&rows, "pieces", pieces);
    cli_put_json(&rows, "totals", totals);
    cli_put_json(&rows, "flights", cli_json_squares(table->flights, table->flight_count));
    cli_put_text(&rows, "verdict", verdict_keys[table->verdict]);
    cli_end_row(&rows);
    return cli_finish_rows(&rows);
}

int explain_field(const problem *posed, int colour, cli_format format)
{
    control_table table;
    control_tabulate(&posed->position, colour, &table);
    if (format == FORMAT_JSON)
        return print_json(posed, &table);
    return format == FORMAT_TSV ? print_tsv(&posed->position, &table) : print_text(posed, &table);
}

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

/* Cells are numbers, so that a spreadsheet can add them up. */
static int print_tsv(const mntb_position *position, const control_table *table)
{
    fputs("piece\trole", stdout);
    for (int column = 0; column < table->square_count; column++)
        printf("\t%s", mntb_square_name(table->squares[column]).text);
    for (const control_row *row = table->rows; row < table->rows + table->row_count; row++) {
        printf("\n%s\t%s", name_piece(position, row->piece).text,
               effect_keys[row->piece.colour == table->colour ? EFFECT_BLOCKS : EFFECT_CONTROLS]);
        for (int column = 0; column < table->square_count; column++)
            printf("\t%d", row->effects[column] != EFFECT_NONE);
    }
    fputs("\ntotal\t", stdout);
    for (int column = 0; column < table->square_count; column++)
        printf("\t%d", table->totals[column]);
    printf("\nflights\t%s", verdict_keys[table->verdict]);
    for (int column = 0; column < table->square_count; column++)
        printf("\t%d", is_flight(table, column));
    putchar('\n');
    return EXIT_DONE;
}

static json_t *row_json(const mntb_position *position, const control_table *table,
                        const control_row *row)
{
    json_t *effects = json_array();
    for (int column = 0; column < table->square_count; column++) {
        control_effect effect = row->effects[column];
        effects = cli_json_append(effects, effect ? json_string(effect_keys[effect]) : json_null());
    }
    return json_pack("{ss ss so}", "piece", name_piece(position, row->piece).text, "colour",
                     colour_key(row->piece.colour), "effects", effects);
}

static json_t *table_json(const mntb_position *position, const control_table *table)
{
    json_t *rows = json_array(), *totals = json_array();
    for (int row = 0; row < table->row_count; row++)
        rows = cli_json_append(rows, row_json(position, table, &table->rows[row]));
    for (int column = 0; column < table->square_count; column++)
        totals = cli_json_append(totals, json_integer(table->totals[column]));
    return json_pack("{ss so so so so ss}", "defender", colour_key(table->colour), "squares",
                     cli_json_squares(table->squares, table->square_count), "pieces", rows,
                     "totals", totals, "flights",
                     cli_json_squares(table->flights, table->flight_count), "verdict",
                     verdict_keys[table->verdict]);
}

int explain_field(const problem *posed, int colour, cli_format format)
{
    control_table table;
    control_tabulate(&posed->position, colour, &table);
    if (format == FORMAT_JSON)
        return cli_print_json(problem_json(posed, table_json(&posed->position, &table)));
    return format == FORMAT_TSV ? print_tsv(&posed->position, &table) : print_text(posed, &table);
}

#include "check/grid.h"

#include "check/output.h"
#include "cli/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    PAGE_WIDTH = 100,
    HEADING_WIDTH = 7
};

int check_grid_part(const claim *subject)
{
    for (int part = 0; subject->parts[part].label; part++)
        if (subject->parts[part].view >= CLAIM_GRID_OF_VALUES)
            return part;
    return -1;
}

/* ---- Layout ---- */

static int compare_sides(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static void sort_axis(check_axis *axis)
{
    qsort(axis->sides, (size_t)axis->count, sizeof *axis->sides, compare_sides);
    int distinct = 0;
    for (int i = 0; i < axis->count; i++)
        if (!distinct || axis->sides[i] != axis->sides[distinct - 1])
            axis->sides[distinct++] = axis->sides[i];
    axis->count = distinct;
}

/* -1 if the side is not on the axis. */
static ptrdiff_t place_on(const check_axis *axis, int32_t side)
{
    const int32_t *found =
        bsearch(&side, axis->sides, (size_t)axis->count, sizeof side, compare_sides);
    return found ? found - axis->sides : -1;
}

static void put_cell(check_grid *grid, int32_t m, int32_t n, const claim_case *found)
{
    ptrdiff_t row = place_on(&grid->rows, m), column = place_on(&grid->columns, n);
    if (row >= 0 && column >= 0)
        grid->cells[row * grid->columns.count + column] = found;
}

/* With `mirror`, m x n stands for n x m too where the axes have room for it. */
static bool lay_out(const claim_result *result, bool mirror, check_grid *grid)
{
    int part = check_grid_part(result->claim);
    *grid = (check_grid){.claim = result->claim,
                         .part = &result->claim->parts[part],
                         .rows.sides = calloc(result->case_count + 1, sizeof(int32_t)),
                         .columns.sides = calloc(result->case_count + 1, sizeof(int32_t))};
    if (!grid->rows.sides || !grid->columns.sides)
        return false;
    const claim_case *end = result->cases + result->case_count;
    for (const claim_case *found = result->cases; found < end; found++)
        if (found->part == part) {
            grid->rows.sides[grid->rows.count++] = found->board.files;
            grid->columns.sides[grid->columns.count++] = found->board.ranks;
        }
    sort_axis(&grid->rows);
    sort_axis(&grid->columns);
    grid->cells =
        calloc((size_t)grid->rows.count * (size_t)grid->columns.count + 1, sizeof *grid->cells);
    for (const claim_case *found = result->cases; grid->cells && found < end; found++)
        if (found->part == part) {
            put_cell(grid, found->board.files, found->board.ranks, found);
            if (mirror)
                put_cell(grid, found->board.ranks, found->board.files, found);
        }
    return grid->cells;
}

/* ---- Cells ---- */

typedef struct cell_text {
    char text[48];
} cell_text;

static cell_text text_of(const check_grid *grid, int row, int column)
{
    const claim_case *found = check_cell(grid, row, column);
    cell_text cell = {""};
    if (!found)
        return cell;
    if (found->actual == CLAIM_NO_MATE)
        return (cell_text){"none"};
    if (grid->part->view == CLAIM_GRID_OF_VALUES)
        snprintf(cell.text, sizeof cell.text, "%" PRId64 " (%" PRId64 ")%s", found->actual,
                 found->claimed, found->standing == CLAIM_COUNTEREXAMPLE ? "!" : "");
    else
        snprintf(cell.text, sizeof cell.text, "%s%" PRId64,
                 found->actual > found->claimed ? "+" : "", found->actual - found->claimed);
    return cell;
}

/* ---- Text ---- */

static int cell_width(const check_grid *grid)
{
    int widest = snprintf(NULL, 0, "%d", grid->columns.sides[grid->columns.count - 1]);
    for (int row = 0; row < grid->rows.count; row++)
        for (int column = 0; column < grid->columns.count; column++) {
            int width = (int)strlen(text_of(grid, row, column).text);
            widest = width > widest ? width : widest;
        }
    return widest + 1;
}

static void print_text_row(const check_grid *grid, int row, int first, int end, int width)
{
    while (end > first && !check_cell(grid, row, end - 1))
        end--;
    if (end == first)
        return;
    printf("%*d |", HEADING_WIDTH - 2, grid->rows.sides[row]);
    for (int column = first; column < end; column++)
        printf("%*s", width, text_of(grid, row, column).text);
    putchar('\n');
}

/* A grid that is too wide for the page is printed in bands of columns. */
static void print_text(const check_grid *grid)
{
    int width = cell_width(grid), band = (PAGE_WIDTH - HEADING_WIDTH) / width;
    printf("%s, in moves: %s\n", grid->part->label,
           grid->part->view == CLAIM_GRID_OF_VALUES ? "computed (claimed)"
                                                    : "computed minus claimed");
    for (int first = 0; first < grid->columns.count; first += band) {
        int end = first + band < grid->columns.count ? first + band : grid->columns.count;
        fputs("\n  m\\n |", stdout);
        for (int column = first; column < end; column++)
            printf("%*d", width, grid->columns.sides[column]);
        fputs("\n  ----+", stdout);
        for (int dashes = (end - first) * width; dashes > 0; dashes--)
            putchar('-');
        putchar('\n');
        for (int row = 0; row < grid->rows.count; row++)
            print_text_row(grid, row, first, end, width);
    }
}

/* ---- Markdown and LaTeX ---- */

typedef struct markup {
    const char *corner, *row_start, *before_cell, *after_cell, *row_end;
} markup;

static void print_heading(const check_grid *grid, const markup *style)
{
    printf("%s%s", style->row_start, style->corner);
    for (int column = 0; column < grid->columns.count; column++)
        printf("%s%d%s", style->before_cell, grid->columns.sides[column], style->after_cell);
    puts(style->row_end);
}

static void print_body(const check_grid *grid, const markup *style)
{
    for (int row = 0; row < grid->rows.count; row++) {
        printf("%s%d", style->row_start, grid->rows.sides[row]);
        for (int column = 0; column < grid->columns.count; column++)
            printf("%s%s%s", style->before_cell, text_of(grid, row, column).text,
                   style->after_cell);
        puts(style->row_end);
    }
}

static void print_markdown(const check_grid *grid)
{
    static const markup style = {"m \\ n", "| ", " | ", "", " |"};
    print_heading(grid, &style);
    for (int column = 0; column <= grid->columns.count; column++)
        fputs("|--:", stdout);
    puts("|");
    print_body(grid, &style);
}

static void print_latex(const check_grid *grid)
{
    static const markup style = {"$m \\backslash n$", "", " & ${", "}$", " \\\\"};
    printf("\\begin{tabular}{r|*{%d}{r}}\n", grid->columns.count);
    print_heading(grid, &style);
    puts("\\hline");
    print_body(grid, &style);
    puts("\\end{tabular}");
}

int check_print_grid(const claim_result *result, cli_format format)
{
    check_grid grid;
    int code = EXIT_DONE;
    if (!lay_out(result, format == FORMAT_SVG && result->claim->symmetric, &grid))
        code = cli_no_memory();
    else if (!grid.columns.count)
        code = format == FORMAT_TEXT ? code : cli_bad_input("the grid has none of these boards");
    else if (format == FORMAT_SVG)
        check_print_heat_map(&grid);
    else if (format == FORMAT_MARKDOWN)
        print_markdown(&grid);
    else if (format == FORMAT_LATEX)
        print_latex(&grid);
    else
        print_text(&grid);
    free(grid.rows.sides);
    free(grid.columns.sides);
    free(grid.cells);
    return code;
}

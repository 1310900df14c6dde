#include "cli/grid.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PAGE_WIDTH = 100,
    HEADING_WIDTH = 7
};

static int compare_sides(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static void sort_axis(cli_axis *axis)
{
    qsort(axis->sides, (size_t)axis->count, sizeof *axis->sides, compare_sides);
    int distinct = 0;
    for (int i = 0; i < axis->count; i++)
        if (axis->sides[i] && (!distinct || axis->sides[i] != axis->sides[distinct - 1]))
            axis->sides[distinct++] = axis->sides[i];
    axis->count = distinct;
}

static void put_item(cli_grid *grid, int32_t m, int32_t n, size_t item)
{
    const cli_axis *rows = &grid->rows, *columns = &grid->columns;
    const int32_t *row = bsearch(&m, rows->sides, (size_t)rows->count, sizeof m, compare_sides);
    const int32_t *column =
        bsearch(&n, columns->sides, (size_t)columns->count, sizeof n, compare_sides);
    if (row && column)
        grid->items[(row - rows->sides) * columns->count + (column - columns->sides)] =
            (int32_t)item;
}

bool cli_grid_lay_out(cli_grid *grid, const mntb_board *boards, size_t count, bool mirror)
{
    *grid = (cli_grid){{(int)count, calloc(count + 1, sizeof(int32_t))},
                       {(int)count, calloc(count + 1, sizeof(int32_t))},
                       NULL};
    if (!grid->rows.sides || !grid->columns.sides)
        return false;
    for (size_t i = 0; i < count; i++) {
        grid->rows.sides[i] = boards[i].files;
        grid->columns.sides[i] = boards[i].files ? boards[i].ranks : 0;
    }
    sort_axis(&grid->rows);
    sort_axis(&grid->columns);
    size_t size = ((size_t)grid->rows.count * (size_t)grid->columns.count + 1) * sizeof(int32_t);
    if (!(grid->items = malloc(size)))
        return false;
    memset(grid->items, -1, size);
    for (size_t i = 0; i < count; i++) {
        put_item(grid, boards[i].files, boards[i].ranks, i);
        if (mirror)
            put_item(grid, boards[i].ranks, boards[i].files, i);
    }
    return true;
}

void cli_grid_free(cli_grid *grid)
{
    free(grid->rows.sides);
    free(grid->columns.sides);
    free(grid->items);
}

typedef struct printer {
    const cli_grid *grid;
    cli_cell_writer write;
    const void *context;
} printer;

static cli_cell cell_at(const printer *out, int row, int column)
{
    int32_t item = cli_grid_item(out->grid, row, column);
    return item < 0 ? (cli_cell){""} : out->write(out->context, (size_t)item);
}

static int cell_width(const printer *out)
{
    const cli_grid *grid = out->grid;
    int widest = snprintf(NULL, 0, "%d", grid->columns.sides[grid->columns.count - 1]);
    for (int row = 0; row < grid->rows.count; row++)
        for (int column = 0; column < grid->columns.count; column++) {
            int width = (int)strlen(cell_at(out, row, column).text);
            widest = width > widest ? width : widest;
        }
    return widest + 1;
}

static void print_text_row(const printer *out, int row, int first, int end, int width)
{
    while (end > first && cli_grid_item(out->grid, row, end - 1) < 0)
        end--;
    if (end == first)
        return;
    printf("%*d |", HEADING_WIDTH - 2, out->grid->rows.sides[row]);
    for (int column = first; column < end; column++)
        printf("%*s", width, cell_at(out, row, column).text);
    putchar('\n');
}

/* A grid that is too wide for the page is printed in bands of columns. */
static void print_text(const printer *out)
{
    const cli_axis *columns = &out->grid->columns;
    int width = cell_width(out), band = (PAGE_WIDTH - HEADING_WIDTH) / width;
    for (int first = 0; first < columns->count; first += band) {
        int end = first + band < columns->count ? first + band : columns->count;
        fputs("\n  m\\n |", stdout);
        for (int column = first; column < end; column++)
            printf("%*d", width, columns->sides[column]);
        fputs("\n  ----+", stdout);
        for (int dashes = (end - first) * width; dashes > 0; dashes--)
            putchar('-');
        putchar('\n');
        for (int row = 0; row < out->grid->rows.count; row++)
            print_text_row(out, row, first, end, width);
    }
}

typedef struct markup {
    const char *corner, *row_start, *before_cell, *after_cell, *row_end;
} markup;

static void print_heading(const cli_grid *grid, const markup *style)
{
    printf("%s%s", style->row_start, style->corner);
    for (int column = 0; column < grid->columns.count; column++)
        printf("%s%d%s", style->before_cell, grid->columns.sides[column], style->after_cell);
    puts(style->row_end);
}

static void print_body(const printer *out, const markup *style)
{
    for (int row = 0; row < out->grid->rows.count; row++) {
        printf("%s%d", style->row_start, out->grid->rows.sides[row]);
        for (int column = 0; column < out->grid->columns.count; column++)
            printf("%s%s%s", style->before_cell, cell_at(out, row, column).text, style->after_cell);
        puts(style->row_end);
    }
}

static void print_markdown(const printer *out)
{
    static const markup style = {"m \\ n", "| ", " | ", "", " |"};
    print_heading(out->grid, &style);
    for (int column = 0; column <= out->grid->columns.count; column++)
        fputs("|--:", stdout);
    puts("|");
    print_body(out, &style);
}

static void print_latex(const printer *out)
{
    static const markup style = {"$m \\backslash n$", "", " & ${", "}$", " \\\\"};
    printf("\\begin{tabular}{r|*{%d}{r}}\n", out->grid->columns.count);
    print_heading(out->grid, &style);
    puts("\\hline");
    print_body(out, &style);
    puts("\\end{tabular}");
}

void cli_grid_print(const cli_grid *grid, cli_format format, cli_cell_writer write,
                    const void *context)
{
    printer out = {grid, write, context};
    if (format == FORMAT_MARKDOWN)
        print_markdown(&out);
    else if (format == FORMAT_LATEX)
        print_latex(&out);
    else
        print_text(&out);
}

/* A grid as an SVG picture: grey where the claimed value is right, warm above it and blue below. */
#include "check/heat_map.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LEFT = 56,
    TOP = 104,
    MARGIN = 20,
    LEAST_WIDTH = 560,
    LARGE_CELL = 24, /* has room for its number */
    SMALL_CELL = 11,
    MOST_LARGE_CELLS = 32,
    MOST_SWATCHES = 24,
    SWATCH = 21
};

typedef struct picture {
    const cli_grid *grid;
    const claim_case *cases;
    int cell;        /* its side in pixels */
    int least, most; /* excesses */
} picture;

/* False for a cell that stays blank. */
static bool excess_at(const picture *map, int row, int column, int *excess)
{
    int32_t item = cli_grid_item(map->grid, row, column);
    if (item < 0 || map->cases[item].actual == CLAIM_NO_MATE)
        return false;
    *excess = (int)(map->cases[item].actual - map->cases[item].claimed);
    return true;
}

/* From 0 to 1, by the excess's size against the largest on its side of zero. */
static double strength_of(const picture *map, int excess)
{
    int extreme = excess < 0 ? -map->least : map->most;
    return excess ? (abs(excess) - 1.0) / fmax(extreme - 1, 4) : 0;
}

static unsigned colour_of(const picture *map, int excess)
{
    static const unsigned warm[] = {0xfee391, 0xfe9929, 0xd7301f, 0x7a0177, 0x2d0040};
    static const unsigned cool[] = {0x7fb8e0, 0x4292c6, 0x2171b5, 0x08519c, 0x08306b};
    if (!excess)
        return 0xe4e4e4;
    const unsigned *stops = excess > 0 ? warm : cool;
    double along = 4 * strength_of(map, excess);
    int stop = along < 3 ? (int)along : 3;
    unsigned colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double from = stops[stop] >> shift & 255, to = stops[stop + 1] >> shift & 255;
        colour |= (unsigned)lround(from + (to - from) * (along - stop)) << shift;
    }
    return colour;
}

static void print_box(const picture *map, int x, int y, int width, int height, int excess)
{
    printf("<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\"/>\n", x, y, width,
           height, colour_of(map, excess));
}

static void print_excess(const picture *map, int x, int y, int excess)
{
    printf("<text x=\"%d\" y=\"%d\"%s>%s%d</text>\n", x, y + 4,
           strength_of(map, excess) > 0.4 ? " fill=\"#fff\"" : "",
           excess > 0   ? "+"
           : excess < 0 ? "−"
                        : "",
           abs(excess));
}

/* Equal neighbours share a rectangle, which keeps the file small. */
static void print_row(const picture *map, int row)
{
    const cli_grid *grid = map->grid;
    int cell = map->cell, y = TOP + row * cell, excess, next;
    for (int start = 0, end; start < grid->columns.count; start = end) {
        end = start + 1;
        if (!excess_at(map, row, start, &excess))
            continue;
        while (end < grid->columns.count && excess_at(map, row, end, &next) && next == excess)
            end++;
        print_box(map, LEFT + start * cell, y, (end - start) * cell, cell, excess);
        for (int column = start; column < end && cell == LARGE_CELL; column++)
            print_excess(map, LEFT + column * cell + cell / 2, y + cell / 2, excess);
    }
}

static void print_axes(const picture *map)
{
    const cli_axis *rows = &map->grid->rows, *columns = &map->grid->columns;
    int cell = map->cell, every = cell == LARGE_CELL ? 1 : 4;
    for (int i = 0; i < columns->count; i += every)
        printf("<text x=\"%d\" y=\"%d\">%d</text>\n", LEFT + i * cell + cell / 2, TOP - 6,
               columns->sides[i]);
    for (int i = 0; i < rows->count; i += every)
        printf("<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%d</text>\n", LEFT - 6,
               TOP + i * cell + cell / 2 + 4, rows->sides[i]);
    printf("<g font-size=\"14\" font-style=\"italic\"><text x=\"%d\" y=\"%d\">n</text>"
           "<text x=\"16\" y=\"%d\">m</text></g>\n",
           LEFT + columns->count * cell / 2, TOP - 22, TOP + rows->count * cell / 2 + 4);
}

static void print_legend(const picture *map)
{
    int step = (map->most - map->least) / MOST_SWATCHES + 1, x = LEFT, y = 38;
    for (int excess = map->least / step * step; excess <= map->most; excess += step, x += SWATCH) {
        print_box(map, x, y, SWATCH, SWATCH, excess);
        print_excess(map, x + SWATCH / 2, y + SWATCH / 2, excess);
    }
}

static void print_title(const claim_part *part)
{
    for (const char *c = part->label; *c; c++)
        if (*c == '<' || *c == '&')
            printf("&#%d;", *c);
        else
            putchar(*c);
    fputs(": computed minus claimed, in moves", stdout);
}

static picture measure(const cli_grid *grid, const claim_case *cases)
{
    bool large = grid->rows.count <= MOST_LARGE_CELLS && grid->columns.count <= MOST_LARGE_CELLS;
    picture map = {grid, cases, large ? LARGE_CELL : SMALL_CELL, 0, 0};
    for (int row = 0; row < grid->rows.count; row++)
        for (int column = 0, excess; column < grid->columns.count; column++)
            if (excess_at(&map, row, column, &excess)) {
                map.least = excess < map.least ? excess : map.least;
                map.most = excess > map.most ? excess : map.most;
            }
    return map;
}

void check_print_heat_map(const cli_grid *grid, const claim_case *cases, const claim_part *part)
{
    picture map = measure(grid, cases);
    int width = LEFT + grid->columns.count * map.cell + MARGIN;
    int height = TOP + grid->rows.count * map.cell + MARGIN;
    width = width < LEAST_WIDTH ? LEAST_WIDTH : width;
    printf("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
           "viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"sans-serif\" font-size=\"10\" "
           "text-anchor=\"middle\" shape-rendering=\"crispEdges\">\n<title>",
           width, height, width, height);
    print_title(part);
    printf("</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
           "<text x=\"%d\" y=\"26\" font-size=\"15\" text-anchor=\"start\">",
           LEFT);
    print_title(part);
    puts("</text>");
    print_legend(&map);
    print_axes(&map);
    for (int row = 0; row < grid->rows.count; row++)
        print_row(&map, row);
    puts("</svg>");
}

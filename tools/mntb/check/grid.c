/* The part of a claim that has one case a board, as a grid. */
#include "check/heat_map.h"
#include "check/output.h"
#include "cli/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int check_grid_part(const claim *subject)
{
    for (int part = 0; subject->parts[part].label; part++)
        if (subject->parts[part].view >= CLAIM_GRID_OF_VALUES)
            return part;
    return -1;
}

static bool lay_out(const claim_result *result, int part, bool mirror, cli_grid *grid)
{
    mntb_board *boards = calloc(result->case_count + 1, sizeof *boards);
    if (!boards)
        return false;
    for (size_t i = 0; i < result->case_count; i++)
        if (result->cases[i].part == part)
            boards[i] = result->cases[i].board;
    bool done = cli_grid_lay_out(grid, boards, result->case_count, mirror);
    free(boards);
    return done;
}

static cli_cell cell_of(const void *context, size_t item)
{
    const check_report *report = context;
    const claim_result *result = report->result;
    const claim_case *found = &result->cases[item];
    cli_cell cell;
    if (found->actual == CLAIM_NO_MATE)
        return (cli_cell){"none"};
    if (report->computed)
        snprintf(cell.text, sizeof cell.text, "%" PRId64, found->actual);
    else if (result->claim->parts[found->part].view == CLAIM_GRID_OF_VALUES)
        snprintf(cell.text, sizeof cell.text, "%" PRId64 " (%" PRId64 ")%s", found->actual,
                 found->claimed, found->standing == CLAIM_COUNTEREXAMPLE ? "!" : "");
    else
        snprintf(cell.text, sizeof cell.text, "%s%" PRId64,
                 found->actual > found->claimed ? "+" : "", found->actual - found->claimed);
    return cell;
}

static const char *legend_of(const check_report *report, const claim_part *part)
{
    if (report->computed)
        return "computed";
    if (part->view == CLAIM_GRID_OF_EXCESSES)
        return "computed minus claimed";
    return report->result->holds ? "computed (claimed)"
                                 : "computed (claimed), with ! at a counterexample";
}

/* In a document, a grid of computed values stands alone, for its author to caption. */
static void print_grid(const cli_grid *grid, const check_report *report, const claim_part *part,
                       cli_format format)
{
    if (format == FORMAT_SVG) {
        check_print_heat_map(grid, report->result->cases, part);
        return;
    }
    if (format == FORMAT_TEXT)
        printf("%s, in moves: %s\n", part->label, legend_of(report, part));
    cli_grid_print(grid, format, cell_of, report);
    if (format != FORMAT_TEXT && !report->computed)
        printf(format == FORMAT_LATEX ? "\n\\texttt{%s}, in moves: %s.\n"
                                      : "\n`%s`, in moves: %s.\n",
               part->label, legend_of(report, part));
}

int check_print_grid(const check_report *report, cli_format format)
{
    const claim_result *result = report->result;
    int part = check_grid_part(result->claim), code = EXIT_DONE;
    cli_grid grid = {0};
    if (!lay_out(result, part, format == FORMAT_SVG && result->claim->symmetric, &grid))
        code = cli_no_memory();
    else if (grid.columns.count)
        print_grid(&grid, report, &result->claim->parts[part], format);
    else if (format != FORMAT_TEXT)
        code = cli_bad_input("the grid has none of these boards");
    cli_grid_free(&grid);
    return code;
}

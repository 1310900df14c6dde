#include "longest_output.h"

#include "base/error.h"
#include "cli/grid.h"
#include "cli/report.h"
#include "notation/notation.h"
#include "theory/claims/theorems.h"

#include <string.h>

/* Some of the results, and how to show them. */
typedef struct report {
    const longest_result *results;
    size_t count;
    const cli_rules *rules;
    cli_format format;
    bool dtz;
    bool names_material; /* or else calls the value U(m,n) */
} report;

static bool is_theorem(const longest_result *result)
{
    return result->source == LONGEST_LEFT_TO_THEOREM;
}

/* In moves. A solved value is both bounds, and 0 means that the side never wins. */
static theorem_bounds bounds_of(const longest_result *result)
{
    int32_t moves = (result->win.plies + 1) / 2;
    return is_theorem(result) ? theorem_on_longest(result->ending.board)
                              : (theorem_bounds){moves, moves, ""};
}

static mntb_material_letters material_of(const mntb_ending *ending)
{
    return mntb_spell_material(ending->material, ending->variant);
}

static bool same_material(const mntb_ending *a, const mntb_ending *b)
{
    return !strcmp(material_of(a).text, material_of(b).text);
}

/* ---- TSV and JSON ---- */

static void put_position(cli_rows *rows, const char *name, const mntb_ending *ending,
                         const mntb_longest_win *win)
{
    mntb_position position = mntb_win_position(ending, win, MNTB_WHITE);
    cli_put_fen(rows, name, win->plies < 0 ? NULL : &position);
}

static void put_mate(cli_rows *rows, const longest_result *result)
{
    theorem_bounds moves = bounds_of(result);
    cli_put_optional(rows, "moves", moves.at_most && moves.at_least == moves.at_most,
                     moves.at_most);
    put_position(rows, "fen", &result->ending, &result->win);
    cli_put_optional(rows, "at_least", moves.at_least, moves.at_least);
    cli_put_optional(rows, "at_most", moves.at_most, moves.at_most);
    cli_put_text(rows, "theorem", is_theorem(result) ? moves.theorem : NULL);
}

static void put_zeroing(cli_rows *rows, const longest_result *result, mntb_rule rule)
{
    const mntb_ending *ending = &result->ending;
    cli_put_optional(rows, "plies", result->win.plies >= 0, result->win.plies);
    put_position(rows, "fen", ending, &result->win);
    cli_put_optional(rows, "cursed_plies", result->cursed.plies >= 0, result->cursed.plies);
    put_position(rows, "cursed_fen", ending, &result->cursed);
    cli_put_rule(rows, mntb_resolve_rule(ending->variant, ending->board, rule));
}

static int print_rows(const report *all)
{
    cli_rows rows =
        cli_start_rows(all->format, all->dtz ? "files ranks plies fen material source cursed_plies "
                                               "cursed_fen rule " CLI_VARIANT_COLUMNS
                                             : "files ranks moves fen material source at_least "
                                               "at_most theorem " CLI_VARIANT_COLUMNS);
    for (const longest_result *result = all->results; result < all->results + all->count;
         result++) {
        cli_put_board(&rows, result->ending.board);
        if (all->dtz)
            put_zeroing(&rows, result, all->rules->rule);
        else
            put_mate(&rows, result);
        cli_put_text(&rows, "material", material_of(&result->ending).text);
        cli_put_text(&rows, "source", is_theorem(result) ? "theorem" : "solved");
        cli_put_variant(&rows, all->rules, result->ending.variant);
        cli_end_row(&rows);
    }
    return cli_finish_rows(&rows);
}

/* ---- Sentences ---- */

static void write_win(mntb_buffer *out, const char *words, int32_t length, const char *unit,
                      const mntb_ending *ending, const mntb_longest_win *win)
{
    mntb_position position = mntb_win_position(ending, win, MNTB_WHITE);
    mntb_buffer_format(out, "%s %d %s: ", words, length, unit);
    mntb_write_fen(out, &position);
}

static void write_zeroing(mntb_buffer *out, const longest_result *result)
{
    const mntb_longest_win *wins[] = {&result->win, &result->cursed};
    const char *const words[] = {"\n  longest win, DTZ", "\n  longest cursed win, DTZ"};
    mntb_buffer_format(out, ":");
    for (int i = 0; i < 2; i++)
        if (wins[i]->plies >= 0)
            write_win(out, words[i], wins[i]->plies, wins[i]->plies == 1 ? "ply" : "plies",
                      &result->ending, wins[i]);
}

static void write_sentence(mntb_buffer *out, const report *all, const longest_result *result)
{
    mntb_board board = result->ending.board;
    if (all->names_material)
        mntb_buffer_format(out, "%s on %dx%d", material_of(&result->ending).text, board.files,
                           board.ranks);
    else
        mntb_buffer_format(out, "U(%d,%d)", board.files, board.ranks);
    theorem_bounds moves = bounds_of(result);
    const char *is = all->names_material ? ": mate in" : " =";
    if (!moves.at_most && result->cursed.plies < 0)
        mntb_buffer_format(out, ": White never wins");
    else if (all->dtz)
        write_zeroing(out, result);
    else if (!is_theorem(result))
        write_win(out, is, moves.at_most, moves.at_most == 1 ? "move" : "moves", &result->ending,
                  &result->win);
    else if (moves.at_least == moves.at_most)
        mntb_buffer_format(out, "%s %d moves", is, moves.at_most);
    else
        mntb_buffer_format(out, ": the longest mate takes from %d to %d moves", moves.at_least,
                           moves.at_most);
    mntb_buffer_format(out, "%s%s\n", is_theorem(result) ? ", by " : "", moves.theorem);
}

static int print_sentences(const report *all)
{
    mntb_buffer text = {0};
    for (size_t i = 0; i < all->count; i++)
        write_sentence(&text, all, &all->results[i]);
    if (!text.failed)
        fwrite(text.bytes, 1, text.size, stdout);
    int code = text.failed ? cli_no_memory() : EXIT_DONE;
    mntb_buffer_free(&text);
    return code;
}

/* ---- Grids ---- */

static cli_cell grid_cell(const void *context, size_t item)
{
    const report *all = context;
    const longest_result *result = &all->results[item];
    theorem_bounds moves = bounds_of(result);
    int32_t value = all->dtz ? result->win.plies : moves.at_least;
    cli_cell cell = {"-"};
    if (value > 0)
        snprintf(cell.text, sizeof cell.text, "%d", value);
    size_t length = strlen(cell.text), room = sizeof cell.text - length;
    if (result->cursed.plies >= 0)
        snprintf(cell.text + length, room, " (%d)", result->cursed.plies);
    else if (is_theorem(result) && moves.at_least != moves.at_most)
        snprintf(cell.text + length, room, "..%d*", moves.at_most);
    else if (is_theorem(result))
        snprintf(cell.text + length, room, "*");
    return cell;
}

static void print_title(const report *all)
{
    mntb_material_letters material = material_of(&all->results->ending);
    if (all->format == FORMAT_TEXT)
        printf(all->dtz ? "%s, the longest DTZ of a win (of a cursed win) on m files and n ranks, "
                          "in plies\n"
                        : "%s, the longest forced mate on m files and n ranks, in moves\n",
               all->names_material ? material.text : "U(m,n)");
    else if (all->names_material)
        printf(all->format == FORMAT_LATEX ? "%% %s\n" : "%s\n\n", material.text);
}

static void print_footnote(const report *all)
{
    bool marked = false;
    for (size_t i = 0; i < all->count; i++)
        marked |= is_theorem(&all->results[i]);
    if (marked)
        printf("\n%s from a theorem, not solved\n", all->format == FORMAT_MARKDOWN ? "\\*" : "*");
}

/* The results are of one material. `gap` is set if a grid came last, and needs a line after it. */
static int print_grid(const report *all, bool *gap)
{
    size_t count = all->count;
    mntb_board *boards = calloc(count, sizeof *boards);
    for (size_t i = 0; boards && i < count; i++)
        boards[i] = all->results[i].ending.board;
    cli_grid grid = {0};
    int code = EXIT_DONE;
    if (*gap)
        putchar('\n');
    *gap = false;
    if (!boards || !cli_grid_lay_out(&grid, boards, count, false)) {
        code = cli_no_memory();
    } else if (all->format == FORMAT_TEXT &&
               (count == 1 || (size_t)grid.rows.count * (size_t)grid.columns.count >= 2 * count)) {
        code = print_sentences(all); /* the grid would be mostly empty */
    } else {
        print_title(all);
        cli_grid_print(&grid, all->format, grid_cell, all);
        print_footnote(all);
        *gap = true;
    }
    cli_grid_free(&grid);
    free(boards);
    return code;
}

static int print_grids(const report *all)
{
    int code = EXIT_DONE;
    bool gap = false;
    for (report part = *all; part.results < all->results + all->count && code == EXIT_DONE;
         part.results += part.count) {
        size_t left = (size_t)(all->results + all->count - part.results);
        for (part.count = 1; part.count < left; part.count++)
            if (!same_material(&part.results->ending, &part.results[part.count].ending))
                break;
        code = print_grid(&part, &gap);
    }
    return code;
}

/* ---- The OEIS's b-files ---- */

mntb_status longest_check_sequence(const ending_list *asked, mntb_error *error)
{
    const mntb_ending *endings = asked->endings;
    for (size_t i = 1; i < asked->count; i++) {
        if (!same_material(&endings[i], &endings[0]))
            return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT, "a b-file is of one material");
        mntb_board first = endings[0].board, second = endings[1].board, next = endings[i].board;
        int files = second.files > first.files, ranks = second.ranks > first.ranks;
        if (!(files || ranks) || next.files != first.files + files * (int)i ||
            next.ranks != first.ranks + ranks * (int)i)
            return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                             "a b-file needs boards that grow a step at a time, such as 3..20 or "
                             "4x3..50; %dx%d does not follow %dx%d",
                             next.files, next.ranks, endings[i - 1].board.files,
                             endings[i - 1].board.ranks);
    }
    return MNTB_OK;
}

/* The index is the number of ranks, unless only the files grow. A b-file has no gaps, so it ends at
 * the first value that is not known. */
static int print_bfile(const report *all)
{
    const longest_result *results = all->results;
    bool by_files =
        all->count > 1 && results[0].ending.board.ranks == results[1].ending.board.ranks;
    for (size_t i = 0; i < all->count && results[i].source != LONGEST_FAILED; i++) {
        mntb_board board = results[i].ending.board;
        theorem_bounds moves = bounds_of(&results[i]);
        if (moves.at_least != moves.at_most) {
            cli_note(
                "the b-file ends before %dx%d, where the theorems give only bounds; see --solve",
                board.files, board.ranks);
            return EXIT_UNDECIDED;
        }
        int32_t plies = results[i].win.plies > 0 ? results[i].win.plies : 0;
        printf("%d %d\n", by_files ? board.files : board.ranks, all->dtz ? plies : moves.at_most);
    }
    return EXIT_DONE;
}

int longest_print(const batch_choice *tables, longest_result *results, cli_format format)
{
    bool dtz = tables->rules.metric == MNTB_DTZ;
    report all = {results,
                  tables->list.count,
                  &tables->rules,
                  format,
                  dtz,
                  dtz || choice_names_material(tables)};
    if (format == FORMAT_BFILE)
        return print_bfile(&all);
    all.count = 0;
    for (size_t i = 0; i < tables->list.count; i++)
        if (results[i].source != LONGEST_FAILED)
            results[all.count++] = results[i];
    return format == FORMAT_TSV || format == FORMAT_JSON ? print_rows(&all) : print_grids(&all);
}

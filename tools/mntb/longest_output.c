#include "longest_output.h"

#include "base/error.h"
#include "cli/grid.h"
#include "cli/json.h"
#include "cli/report.h"
#include "notation/notation.h"

#include <string.h>

/* 0 where the side never wins. */
static int32_t moves_of(const longest_row *row)
{
    return (row->win.plies + 1) / 2;
}

static mntb_material_letters material_of(const mntb_ending *ending)
{
    return mntb_spell_material(ending->material, ending->variant);
}

static bool same_material(const mntb_ending *a, const mntb_ending *b)
{
    return !strcmp(material_of(a).text, material_of(b).text);
}

/* Empty where the side never wins, and NULL if memory ran out. */
static const char *fen_of(const longest_row *row, mntb_buffer *text)
{
    if (!moves_of(row))
        return "";
    mntb_position position = mntb_win_position(&row->ending, &row->win, MNTB_WHITE);
    text->size = 0;
    mntb_write_fen(text, &position);
    return text->failed ? NULL : (const char *)text->bytes;
}

static void print_tsv_row(const longest_row *row, const char *fen, bool material)
{
    printf("%d\t%d\t%.0d\t%s", row->ending.board.files, row->ending.board.ranks, moves_of(row),
           fen);
    if (material)
        printf("\t%s", material_of(&row->ending).text);
    putchar('\n');
}

static void print_text_row(const longest_row *row, const char *fen, bool material)
{
    mntb_board board = row->ending.board;
    if (material)
        printf("%s on %dx%d", material_of(&row->ending).text, board.files, board.ranks);
    else
        printf("U(%d,%d)", board.files, board.ranks);
    if (!moves_of(row))
        puts(": White never wins");
    else if (material)
        printf(": mate in %d move%s: %s\n", moves_of(row), moves_of(row) == 1 ? "" : "s", fen);
    else
        printf(" = %d moves: %s\n", moves_of(row), fen);
}

static int print_rows(const longest_rows *found, cli_format format, mntb_buffer *text)
{
    if (format == FORMAT_TSV)
        printf("files\tranks\tmoves\tfen%s\n", found->materials ? "\tmaterial" : "");
    for (const longest_row *row = found->rows; row < found->rows + found->count; row++) {
        const char *fen = fen_of(row, text);
        if (!fen)
            return cli_no_memory();
        (format == FORMAT_TSV ? print_tsv_row : print_text_row)(row, fen, found->materials);
    }
    return EXIT_DONE;
}

static int print_json(const longest_rows *found, mntb_buffer *text)
{
    json_t *rows = json_array();
    for (const longest_row *row = found->rows; row < found->rows + found->count; row++) {
        int32_t moves = moves_of(row);
        mntb_material_letters material = material_of(&row->ending);
        rows =
            cli_json_append(rows, json_pack("{si si so so ss*}", "files", row->ending.board.files,
                                            "ranks", row->ending.board.ranks, "moves",
                                            moves ? json_integer(moves) : json_null(), "fen",
                                            moves ? json_string(fen_of(row, text)) : json_null(),
                                            "material", found->materials ? material.text : NULL));
    }
    return cli_print_json(rows);
}

static cli_cell grid_cell(const void *rows, size_t item)
{
    cli_cell cell = {"-"};
    int32_t moves = moves_of((const longest_row *)rows + item);
    if (moves)
        snprintf(cell.text, sizeof cell.text, "%d", moves);
    return cell;
}

static void print_title(const longest_rows *found, cli_format format)
{
    mntb_material_letters material = material_of(&found->rows->ending);
    if (format == FORMAT_TEXT)
        printf("%s, the longest forced mate on m files and n ranks, in moves\n",
               found->materials ? material.text : "U(m,n)");
    else if (found->materials)
        printf(format == FORMAT_LATEX ? "%% %s\n" : "%s\n\n", material.text);
}

/* The rows are of one material. `gap` is set if a grid came last, which needs a line after it. */
static int print_grid(const longest_rows *found, cli_format format, mntb_buffer *text, bool *gap)
{
    size_t count = found->count;
    mntb_board *boards = calloc(count, sizeof *boards);
    for (size_t i = 0; boards && i < count; i++)
        boards[i] = found->rows[i].ending.board;
    cli_grid grid = {0};
    int code = EXIT_DONE;
    if (*gap)
        putchar('\n');
    *gap = false;
    if (!boards || !cli_grid_lay_out(&grid, boards, count, false)) {
        code = cli_no_memory();
    } else if (format == FORMAT_TEXT &&
               (count == 1 || (size_t)grid.rows.count * (size_t)grid.columns.count >= 2 * count)) {
        code = print_rows(found, format, text); /* the grid would be mostly empty */
    } else {
        print_title(found, format);
        cli_grid_print(&grid, format, grid_cell, found->rows);
        *gap = true;
    }
    cli_grid_free(&grid);
    free(boards);
    return code;
}

static int print_grids(const longest_rows *found, cli_format format, mntb_buffer *text)
{
    int code = EXIT_DONE;
    bool gap = false;
    for (size_t first = 0, end; first < found->count && code == EXIT_DONE; first = end) {
        for (end = first + 1; end < found->count; end++)
            if (!same_material(&found->rows[first].ending, &found->rows[end].ending))
                break;
        code = print_grid(&(longest_rows){found->rows + first, end - first, found->materials},
                          format, text, &gap);
    }
    return code;
}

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

/* The index is the number of ranks, unless only the files grow. */
static int print_bfile(const longest_rows *found, const ending_list *asked)
{
    bool by_files =
        asked->count > 1 && asked->endings[0].board.ranks == asked->endings[1].board.ranks;
    for (const longest_row *row = found->rows; row < found->rows + found->count; row++)
        printf("%d %d\n", by_files ? row->ending.board.files : row->ending.board.ranks,
               moves_of(row));
    return EXIT_DONE;
}

int longest_print(const longest_rows *found, const ending_list *asked, cli_format format)
{
    mntb_buffer text = {0};
    int code = format == FORMAT_JSON    ? print_json(found, &text)
               : format == FORMAT_TSV   ? print_rows(found, format, &text)
               : format == FORMAT_BFILE ? print_bfile(found, asked)
                                        : print_grids(found, format, &text);
    mntb_buffer_free(&text);
    return code;
}

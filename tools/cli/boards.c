#include "cli/boards.h"

#include "base/error.h"
#include "chess/board.h"
#include "cli/options.h"

#include <ctype.h>
#include <string.h>

typedef struct range {
    int64_t first, last;
} range;

typedef struct board_range {
    range files, ranks;
    bool square;
} board_range;

static bool skip(const char **cursor, const char *word)
{
    *cursor += strspn(*cursor, " \t\r");
    if (strncmp(*cursor, word, strlen(word)) != 0)
        return false;
    *cursor += strlen(word);
    return true;
}

/* Stops growing once it is past every limit, so it cannot overflow. */
static bool scan_number(const char **cursor, int64_t *number)
{
    skip(cursor, "");
    const char *start = *cursor;
    for (*number = 0; isdigit((unsigned char)**cursor); ++*cursor)
        if (*number <= INT32_MAX)
            *number = *number * 10 + (**cursor - '0');
    return *cursor != start;
}

static bool scan_range(const char **cursor, range *sides)
{
    if (!scan_number(cursor, &sides->first))
        return false;
    sides->last = sides->first;
    return !(skip(cursor, "..") || skip(cursor, "…")) || scan_number(cursor, &sides->last);
}

static bool scan_board_range(const char *cursor, board_range *boards)
{
    if (!scan_range(&cursor, &boards->files))
        return false;
    boards->ranks = boards->files;
    boards->square = !(skip(&cursor, "x") || skip(&cursor, "X") || skip(&cursor, "×"));
    return (boards->square || scan_range(&cursor, &boards->ranks)) && skip(&cursor, "") && !*cursor;
}

static mntb_status read_board_range(const char *text, int32_t longest_side, board_range *boards,
                                    mntb_error *error)
{
    int limit = longest_side ? longest_side : MNTB_MAX_SIDE;
    if (!scan_board_range(text, boards))
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                         "'%.64s' is not a board: write FILESxRANKS with sides from 1 to %d, "
                         "as in 3x8 or 3..8x3..13",
                         text, limit);
    range files = boards->files, ranks = boards->ranks;
    if (files.first > limit || files.last > limit || ranks.first > limit || ranks.last > limit)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "board %.64s: the limit for a side is %d", text,
                         limit);
    if (files.first > files.last || ranks.first > ranks.last)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                         "board %.64s: a range runs from the smaller number to the larger", text);
    if (longest_side && files.first && ranks.first)
        return MNTB_OK;
    mntb_status status = mntb_check_board(files.first, ranks.first, error);
    return status != MNTB_OK ? status : mntb_check_board(files.last, ranks.last, error);
}

static size_t count_boards(const board_range *boards)
{
    int64_t files = boards->files.last - boards->files.first + 1;
    return (size_t)(boards->square ? files
                                   : files * (boards->ranks.last - boards->ranks.first + 1));
}

static mntb_status append_range(const char *text, int32_t longest_side, cli_boards *list,
                                mntb_error *error)
{
    board_range boards;
    mntb_status status = read_board_range(text, longest_side, &boards, error);
    if (status != MNTB_OK)
        return status;
    size_t total = list->count + count_boards(&boards);
    if (total > CLI_MAX_BOARDS)
        return MNTB_FAIL(error, MNTB_OVER_LIMIT, "%zu boards asked for; the limit is %d", total,
                         CLI_MAX_BOARDS);
    mntb_board *grown = realloc(list->boards, total * sizeof *grown);
    if (!grown)
        return mntb_no_memory(error, "the list of boards");
    list->boards = grown;
    for (int64_t files = boards.files.first; files <= boards.files.last; files++) {
        range ranks = boards.square ? (range){files, files} : boards.ranks;
        for (int64_t rank_count = ranks.first; rank_count <= ranks.last; rank_count++)
            grown[list->count++] = (mntb_board){(int32_t)files, (int32_t)rank_count};
    }
    return MNTB_OK;
}

mntb_status cli_read_long_boards(char *const *operands, int count, int32_t longest_side,
                                 cli_boards *list, mntb_error *error)
{
    *list = (cli_boards){0};
    for (int i = 0; i < count; i++) {
        mntb_status status = append_range(operands[i], longest_side, list, error);
        if (status != MNTB_OK) {
            free(list->boards);
            *list = (cli_boards){0};
            return status;
        }
    }
    return MNTB_OK;
}

mntb_status cli_read_board(const char *text, void *target, mntb_error *error)
{
    board_range boards;
    mntb_status status = read_board_range(text, 0, &boards, error);
    if (status != MNTB_OK)
        return status;
    if (count_boards(&boards) != 1)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "'%.64s' is a range; give one board", text);
    *(mntb_board *)target = (mntb_board){(int32_t)boards.files.first, (int32_t)boards.ranks.first};
    return MNTB_OK;
}

/* Boards as operands: 3x8, 3..8x3..13, or 3..20 for the square ones. */
#ifndef MNTB_CLI_BOARDS_H
#define MNTB_CLI_BOARDS_H

#include <mntb/mntb.h>

enum {
    CLI_MAX_BOARDS = 100000
};

typedef struct cli_boards {
    mntb_board *boards; /* in the order asked for, with their sides as asked; the caller frees */
    size_t count;
} cli_boards;

/* On failure the list is empty. A `longest_side` other than 0 replaces the limits on tables. */
mntb_status cli_read_long_boards(char *const *operands, int count, int32_t longest_side,
                                 cli_boards *list, mntb_error *error);

static inline mntb_status cli_read_boards(char *const *operands, int count, cli_boards *list,
                                          mntb_error *error)
{
    return cli_read_long_boards(operands, count, 0, list, error);
}

#endif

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

/* On failure the list is empty. */
mntb_status cli_read_boards(char *const *operands, int count, cli_boards *list, mntb_error *error);

#endif

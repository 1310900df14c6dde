/* A whole board in text, with anything written on its squares. */
#ifndef MNTB_CLI_PICTURE_H
#define MNTB_CLI_PICTURE_H

#include "chess/names.h"

typedef mntb_name cli_square_label(const void *context, mntb_square square);

/* `width` is that of the longest label. */
void cli_print_picture(mntb_board board, int width, cli_square_label *label, const void *context);

#endif

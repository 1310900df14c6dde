#include "cli/picture.h"

#include <stdio.h>
#include <string.h>

static void print_cell(mntb_name label, int width)
{
    for (int length = (int)strlen(label.text); length <= width; length++)
        putchar(' ');
    fputs(label.text, stdout);
}

void cli_print_picture(mntb_board board, int width, cli_square_label *label, const void *context)
{
    int margin = snprintf(NULL, 0, "%d", board.ranks);
    int name_width = (int)strlen(mntb_file_name(board.files - 1).text);
    width = width > name_width ? width : name_width;
    for (int rank = board.ranks - 1; rank >= 0; rank--) {
        printf("%*d ", margin, rank + 1);
        for (int file = 0; file < board.files; file++)
            print_cell(label(context, mntb_square_at(file, rank)), width);
        putchar('\n');
    }
    printf("%*s ", margin, "");
    for (int file = 0; file < board.files; file++)
        print_cell(mntb_file_name(file), width);
    putchar('\n');
}

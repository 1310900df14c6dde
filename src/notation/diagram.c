/* A position as lines of text. */
#include "notation/axis.h"
#include "notation/text.h"

enum {
    WHOLE_FILES = 32, /* boards up to this size are drawn whole */
    WHOLE_RANKS = 40,
    GAP = MNTB_GAP
};

static char symbol_at(const mntb_position *position, int file, int rank)
{
    if (file == GAP || rank == GAP)
        return rank == GAP && file != GAP ? ':' : '~';
    int index = mntb_piece_at(position, mntb_square_at(file, rank));
    if (index == MNTB_NOBODY)
        return '.';
    mntb_piece piece = position->pieces[index];
    return mntb_fen_letter(mntb_variant_of(position), piece.colour, piece.kind);
}

void mntb_write_diagram(mntb_buffer *out, const mntb_position *position)
{
    mntb_axis files = mntb_choose_axis(position, (mntb_square){0}, true, WHOLE_FILES);
    mntb_axis ranks = mntb_choose_axis(position, (mntb_square){0}, false, WHOLE_RANKS);
    mntb_board board = position->board;
    int label = (int)strlen(mntb_square_name(mntb_square_at(0, board.ranks - 1)).text) - 1;
    int cell = (int)strlen(mntb_file_name(board.files - 1).text) + 1;

    for (int row = ranks.count - 1; row >= 0; row--) {
        int rank = ranks.lines[row];
        mntb_buffer_format(out, "%*.0d ", label, rank + 1); /* a gap's 0 prints as nothing */
        for (int column = 0; column < files.count; column++)
            mntb_buffer_format(out, "%*c", cell, symbol_at(position, files.lines[column], rank));
        mntb_put_text(out, "\n");
    }
    mntb_buffer_format(out, "%*s ", label, "");
    for (int column = 0; column < files.count; column++) {
        int file = files.lines[column];
        mntb_buffer_format(out, "%*s", cell, file == GAP ? "~" : mntb_file_name(file).text);
    }
    mntb_put_text(out, "\n");
}

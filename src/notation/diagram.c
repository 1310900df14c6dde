#include "notation/text.h"

enum {
    WHOLE_FILES = 32, /* boards up to this size are drawn whole */
    WHOLE_RANKS = 40,
    MARGIN = 1, /* lines drawn on each side of a piece */
    GAP = -1,   /* stands for lines left out */
    MAX_LINES = (MNTB_MAX_PIECES + 2) * (2 * MARGIN + 2)
};

/* The files, or the ranks, that are drawn, in rising order. */
typedef struct axis {
    int count;
    int lines[MAX_LINES];
} axis;

static bool is_notable(const mntb_position *position, bool files, int line, int size)
{
    for (int i = 0; i < position->piece_count; i++) {
        mntb_square square = position->pieces[i].square;
        if (abs((files ? square.file : square.rank) - line) <= MARGIN)
            return true;
    }
    return line <= MARGIN || line >= size - 1 - MARGIN;
}

static void choose_lines(const mntb_position *position, bool files, axis *chosen)
{
    int size = files ? position->board.files : position->board.ranks;
    bool whole = size <= (files ? WHOLE_FILES : WHOLE_RANKS);
    chosen->count = 0;
    for (int line = 0, skipped = 0; line < size; line++) {
        if (!whole && !is_notable(position, files, line, size)) {
            skipped++;
            continue;
        }
        if (skipped)
            chosen->lines[chosen->count++] = skipped == 1 ? line - 1 : GAP;
        chosen->lines[chosen->count++] = line;
        skipped = 0;
    }
}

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
    axis files, ranks;
    choose_lines(position, true, &files);
    choose_lines(position, false, &ranks);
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

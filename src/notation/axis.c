#include "notation/axis.h"

static bool is_near(mntb_square square, bool files, int line)
{
    return abs((files ? square.file : square.rank) - line) <= 1;
}

static bool is_notable(const mntb_position *position, bool files, int line, int size)
{
    for (int i = 0; i < position->piece_count; i++)
        if (is_near(position->pieces[i].square, files, line))
            return true;
    return line <= 1 || line >= size - 2;
}

mntb_axis mntb_choose_axis(const mntb_position *position, mntb_square also, bool files, int whole)
{
    int size = files ? position->board.files : position->board.ranks;
    mntb_axis axis = {0};
    for (int line = 0, skipped = 0; line < size; line++) {
        if (size > whole && !is_notable(position, files, line, size) &&
            !is_near(also, files, line)) {
            skipped++;
            continue;
        }
        if (skipped)
            axis.lines[axis.count++] = skipped == 1 ? line - 1 : MNTB_GAP;
        axis.lines[axis.count++] = line;
        skipped = 0;
    }
    return axis;
}

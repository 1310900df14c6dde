#include "solve/krk/axis.h"

#include "chess/symmetry.h"

static bool fixes(mntb_board board, mntb_symmetry reflection, mntb_square square)
{
    return mntb_same_square(mntb_reflect(board, reflection, square), square);
}

uint32_t axis_count(const set_shape *shape, const solve_kernel *kernel, king_pair kings,
                    const rook_set *set)
{
    static const mntb_symmetry reflections[] = {
        MNTB_MIRROR_FILES, MNTB_MIRROR_RANKS, MNTB_TRANSPOSE,
        MNTB_MIRROR_FILES | MNTB_MIRROR_RANKS | MNTB_TRANSPOSE};
    mntb_board board = shape->board;
    int files = kings.white.file - kings.black.file, ranks = kings.white.rank - kings.black.rank;
    if (files && ranks && abs(files) != abs(ranks))
        return 0;
    for (int i = 0; i < (board.files == board.ranks ? 4 : 2); i++) {
        if (!fixes(board, reflections[i], kings.white) ||
            !fixes(board, reflections[i], kings.black))
            continue;
        if (i == 0)
            return kernel->count_on_file(shape, set, kings.black.file);
        uint32_t count = 0;
        for (int file = 0; file < board.files; file++) {
            int rank = i == 1 ? kings.black.rank : i == 2 ? file : board.ranks - 1 - file;
            count += set_contains(shape, set, mntb_square_at(file, rank));
        }
        return count;
    }
    return 0;
}

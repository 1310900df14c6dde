#include "solve/krk/census.h"

/* Black's king has so many squares ahead on one line. This counts the ways to put White's king on
 * one of them, at least two steps away, and the rook behind him, where it gives no check. */
static uint64_t hidden_on_line(uint64_t squares_ahead)
{
    return squares_ahead < 2 ? 0 : squares_ahead * (squares_ahead - 1) / 2;
}

static void count_legal(mntb_board board, uint64_t legal[2])
{
    uint64_t files = (uint64_t)board.files, ranks = (uint64_t)board.ranks, area = files * ranks;
    uint64_t pairs = area * area - (3 * files - 2) * (3 * ranks - 2), hidden = 0;
    for (uint64_t ahead = 0; ahead < files; ahead++)
        hidden += 2 * ranks * hidden_on_line(ahead);
    for (uint64_t ahead = 0; ahead < ranks; ahead++)
        hidden += 2 * files * hidden_on_line(ahead);
    legal[MNTB_BLACK] = pairs * (area - 2);
    legal[MNTB_WHITE] = legal[MNTB_BLACK] - (pairs * (files + ranks - 2) - hidden);
}

mntb_statistics *census_take(mntb_board board, const mntb_buffer *levels, longest_mate longest)
{
    const level_counts *counts = (const level_counts *)levels->bytes;
    size_t most = 2 * (levels->size / sizeof *counts);
    mntb_statistics *census = calloc(1, sizeof *census + 2 * most * sizeof(uint64_t));
    if (!census)
        return NULL;
    uint64_t *histogram = (uint64_t *)(census + 1), *classes = histogram + most;
    *census = (mntb_statistics){.board = board};
    mntb_krk men = longest.position;
    census->wins[MNTB_BLACK].longest_plies = -1;
    census->wins[MNTB_WHITE] = (mntb_wins){2 * longest.moves - 1,
                                           {{men.white_king, MNTB_WHITE, MNTB_KING},
                                            {men.rook, MNTB_WHITE, MNTB_ROOK},
                                            {men.black_king, MNTB_BLACK, MNTB_KING}},
                                           histogram,
                                           classes};
    count_legal(board, census->legal);
    for (int side = 0; side < 2; side++)
        census->drawn[side] = census->legal[side];

    uint64_t symmetries = board.files == board.ranks ? 8 : 4;
    for (size_t plies = 0; plies < most; plies++) {
        int side = plies % 2 ? MNTB_WHITE : MNTB_BLACK;
        histogram[plies] = counts[plies / 2].positions[side];
        classes[plies] = (histogram[plies] + counts[plies / 2].on_axis[side]) / symmetries;
        census->drawn[side] -= histogram[plies];
        if (histogram[plies])
            census->length = (int32_t)plies + 1;
    }
    return census;
}

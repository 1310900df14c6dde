#include "retrograde/krk/axis.h"

#include "chess/symmetry.h"

static bool fixes(mntb_board board, mntb_symmetry reflection, mntb_square square)
{
    return mntb_same_square(mntb_reflect(board, reflection, square), square);
}

/* Run by run, because the centre file of a long board is long. The product sums a word's lanes in
 * its last one. */
static uint32_t count_on_file(const set_shape *shape, int file, const rook_set *set)
{
    size_t words = shape->band_bytes / sizeof(uint64_t);
    const uint64_t *mask = (const uint64_t *)shape->file_masks + (size_t)file * words;
    const uint64_t *run = (const uint64_t *)((const uint8_t *)set + set->bytes);
    int count = 0, end = shape->bands;
    int last_lane = shape->lane_bits < 64 ? 64 - shape->lane_bits : 0;
    for (int word = shape->cut_words - 1; word >= 0; word--)
        for (uint64_t cuts = set->cuts[word]; cuts;) {
            int bit = 63 - __builtin_clzll(cuts), start = 64 * word + bit;
            cuts ^= UINT64_C(1) << bit;
            run -= words;
            uint64_t by_lane = 0;
            for (size_t i = 0; i < words; i++)
                by_lane += (run[i] & mask[i]) >> file % 64;
            count += (end - start) * (int)(by_lane * shape->lane_starts >> last_lane);
            end = start;
        }
    return (uint32_t)count;
}

uint32_t axis_count(const set_shape *shape, king_pair kings, const rook_set *set)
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
            return count_on_file(shape, kings.black.file, set);
        uint32_t count = 0;
        for (int file = 0; file < board.files; file++) {
            int rank = i == 1 ? kings.black.rank : i == 2 ? file : board.ranks - 1 - file;
            count += set_contains(shape, set, mntb_square_at(file, rank));
        }
        return count;
    }
    return 0;
}

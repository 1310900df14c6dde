#include "census.h"

#include "failure.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool verify_census_start(census *counts, int32_t length)
{
    *counts = (census){.length = length,
                       .histogram = calloc((size_t)length + 1, sizeof *counts->histogram),
                       .classes = calloc((size_t)length + 1, sizeof *counts->classes)};
    return counts->histogram && counts->classes;
}

void verify_census_free(census *counts)
{
    free(counts->histogram);
    free(counts->classes);
}

/* The index of a square's image. Symmetries 4 to 7 exist on square boards only. */
static int image_of(mntb_board board, int symmetry, mntb_square square)
{
    int file = symmetry & 1 ? board.files - 1 - square.file : square.file;
    int rank = symmetry & 2 ? board.ranks - 1 - square.rank : square.rank;
    return index_of(board, symmetry & 4 ? square_at(rank, file) : square_at(file, rank));
}

/* A class is counted at its first member, in order of Black's king, White's king and the rook.
 * False if some image of the kings comes earlier; otherwise `fixing` gets a bit for each
 * symmetry that moves neither king, and so leaves the order to the rook. */
static bool kings_come_first(mntb_board board, kings pair, unsigned *fixing)
{
    *fixing = 0;
    for (int symmetry = 1; symmetry < (board.files == board.ranks ? 8 : 4); symmetry++) {
        int shift = image_of(board, symmetry, pair.black) - index_of(board, pair.black);
        if (shift == 0)
            shift = image_of(board, symmetry, pair.white) - index_of(board, pair.white);
        if (shift < 0)
            return false;
        *fixing |= (unsigned)(shift == 0) << symmetry;
    }
    return true;
}

static bool rook_comes_first(mntb_board board, unsigned fixing, int rook)
{
    for (int symmetry = 1; fixing >> symmetry; symmetry++)
        if (fixing >> symmetry & 1 && image_of(board, symmetry, square_of(board, rook)) < rook)
            return false;
    return true;
}

static int32_t entry_of(const census *counts, int32_t plies)
{
    return plies < counts->length ? plies : counts->length;
}

static void count_run(census *counts, int side_to_move, int32_t value, uint64_t length)
{
    if (value == ILLEGAL)
        return;
    counts->legal[side_to_move] += length;
    if (value < 0)
        counts->drawn[side_to_move] += length;
    else
        counts->histogram[entry_of(counts, value)] += length;
}

static void count_rank(census *counts, int side_to_move, const int32_t *rank, int files, int copies)
{
    for (int start = 0, end = 0; start < files; start = end) {
        while (end < files && rank[end] == rank[start])
            end++;
        count_run(counts, side_to_move, rank[start], (uint64_t)(end - start) * (uint64_t)copies);
    }
}

/* Most ranks repeat the one before, and so are counted with it. */
void verify_census_count(census *counts, mntb_board board, kings pair, int side_to_move,
                         const int32_t *slice)
{
    int area = area_of(board);
    size_t rank_size = (size_t)board.files * sizeof *slice;
    for (int start = 0, end; start < area; start = end) {
        end = start + board.files;
        while (end < area && memcmp(slice + end, slice + start, rank_size) == 0)
            end += board.files;
        count_rank(counts, side_to_move, slice + start, board.files, (end - start) / board.files);
    }
    unsigned fixing;
    if (kings_come_first(board, pair, &fixing))
        for (int rook = 0; rook < area; rook++)
            if (slice[rook] >= 0 && rook_comes_first(board, fixing, rook))
                counts->classes[entry_of(counts, slice[rook])]++;
}

void verify_census_add(census *total, const census *part)
{
    for (int side = 0; side < 2; side++) {
        total->legal[side] += part->legal[side];
        total->drawn[side] += part->drawn[side];
    }
    for (int32_t plies = 0; plies <= total->length; plies++) {
        total->histogram[plies] += part->histogram[plies];
        total->classes[plies] += part->classes[plies];
    }
}

static mntb_status miscounted(mntb_error *error, const char *what, const char *which,
                              uint64_t stored, uint64_t counted)
{
    return verify_fail(error, MNTB_CORRUPT_FILE,
                       "the statistics give %" PRIu64 " %s %s, but there are %" PRIu64, stored,
                       what, which, counted);
}

static mntb_status compare_totals(const census *counts, const mntb_statistics *stored,
                                  mntb_error *error)
{
    static const char *const turns[] = {"with White to move", "with Black to move"};
    for (int side = 0; side < 2; side++) {
        if (stored->legal[side] != counts->legal[side])
            return miscounted(error, "legal positions", turns[side], stored->legal[side],
                              counts->legal[side]);
        if (stored->drawn[side] != counts->drawn[side])
            return miscounted(error, "draws", turns[side], stored->drawn[side],
                              counts->drawn[side]);
    }
    if (counts->histogram[counts->length])
        return miscounted(error, "positions", "past the histogram's end", 0,
                          counts->histogram[counts->length]);
    return MNTB_OK;
}

static mntb_status compare_distances(const census *counts, const mntb_statistics *stored,
                                     mntb_error *error)
{
    int32_t longest = -1;
    for (int32_t plies = 0; plies < counts->length; plies++) {
        char distance[32];
        snprintf(distance, sizeof distance, "at %d plies", plies);
        if (stored->histogram[plies] != counts->histogram[plies])
            return miscounted(error, "positions", distance, stored->histogram[plies],
                              counts->histogram[plies]);
        if (stored->classes[plies] != counts->classes[plies])
            return miscounted(error, "classes", distance, stored->classes[plies],
                              counts->classes[plies]);
        if (plies % 2 && counts->histogram[plies])
            longest = plies;
    }
    if (stored->longest_plies != longest)
        return verify_fail(error, MNTB_CORRUPT_FILE,
                           "the statistics give %d plies for the longest mate, but it has %d",
                           stored->longest_plies, longest);
    return MNTB_OK;
}

mntb_status verify_census_compare(const census *counts, const mntb_statistics *stored,
                                  mntb_error *error)
{
    mntb_status status = compare_totals(counts, stored, error);
    return status != MNTB_OK ? status : compare_distances(counts, stored, error);
}

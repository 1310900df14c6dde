#include "census.h"

#include "failure.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const TURNS[] = {"with White to move", "with Black to move"};

bool verify_census_start(census *counts, int32_t length)
{
    size_t entries = (size_t)length - ILLEGAL + 1;
    *counts = (census){length, {calloc(entries, sizeof(tally)), calloc(entries, sizeof(tally))}};
    return counts->tallies[MNTB_WHITE] && counts->tallies[MNTB_BLACK];
}

void verify_census_free(census *counts)
{
    free(counts->tallies[MNTB_WHITE]);
    free(counts->tallies[MNTB_BLACK]);
}

void verify_census_add(census *total, const census *part)
{
    for (int side = 0; side < 2; side++)
        for (int32_t value = DRAW; value <= total->length; value++) {
            tally_of(total, side, value)->placements += tally_of(part, side, value)->placements;
            tally_of(total, side, value)->fixed += tally_of(part, side, value)->fixed;
        }
}

static uint64_t positions_of(const census *counts, const placement *men, int side, int32_t value)
{
    return tally_of(counts, side, value)->placements / (uint64_t)verify_like_orders(men);
}

uint64_t verify_census_legal(const census *counts, const placement *men, int side_to_move)
{
    uint64_t legal = 0;
    for (int32_t value = DRAW; value <= counts->length; value++)
        legal += positions_of(counts, men, side_to_move, value);
    return legal;
}

static mntb_status compare(const char *what, const char *which, uint64_t stored, uint64_t counted,
                           mntb_error *error)
{
    if (stored == counted)
        return MNTB_OK;
    return verify_fail(error, MNTB_CORRUPT_FILE,
                       "the statistics give %" PRIu64 " %s %s, but there are %" PRIu64, stored,
                       what, which, counted);
}

static mntb_status compare_totals(const census *counts, const placement *men,
                                  const mntb_statistics *stored, int side, mntb_error *error)
{
    mntb_status status = compare("legal positions", TURNS[side], stored->legal[side],
                                 verify_census_legal(counts, men, side), error);
    if (!status)
        status = compare("draws", TURNS[side], stored->drawn[side],
                         positions_of(counts, men, side, DRAW), error);
    if (!status)
        status = compare("positions", "past the histogram's end", 0,
                         tally_of(counts, side, counts->length)->placements, error);
    return status;
}

/* `unit` names the histogram's index. Classes are counted by Burnside's lemma: the mean number of
 * positions that a symmetry keeps. */
static mntb_status compare_wins(const census *counts, const placement *men, const mntb_wins *stored,
                                int winner, const char *unit, mntb_error *error)
{
    uint64_t copies = (uint64_t)order_of(verify_symmetries(men)) * verify_like_orders(men);
    int32_t longest = -1;
    mntb_status status = MNTB_OK;
    for (int32_t plies = 0; plies < counts->length && !status; plies++) {
        int side = plies % 2 ? winner : !winner;
        const tally *found = tally_of(counts, side, plies);
        char which[48];
        snprintf(which, sizeof which, "at %s %d %s", unit, plies, TURNS[side]);
        status = compare("positions", which, stored->histogram[plies],
                         positions_of(counts, men, side, plies), error);
        if (!status)
            status = compare("classes", which, stored->classes[plies],
                             (found->placements + found->fixed) / copies, error);
        if (side == winner && found->placements)
            longest = plies;
    }
    if (!status && stored->longest_plies != longest)
        return verify_fail(error, MNTB_CORRUPT_FILE,
                           "the statistics end the longest win %s at %s %d, not %d", TURNS[winner],
                           unit, stored->longest_plies, longest);
    return status;
}

mntb_status verify_census_compare(const census *counts, const placement *men,
                                  const mntb_statistics *stored, bool dtz, mntb_error *error)
{
    mntb_status status = MNTB_OK;
    for (int side = 0; side < 2 && !status; side++)
        status = compare_totals(counts, men, stored, side, error);
    for (int winner = 0; winner < 2 && !status; winner++)
        status =
            compare_wins(counts, men, &stored->wins[winner], winner, dtz ? "code" : "ply", error);
    return status;
}

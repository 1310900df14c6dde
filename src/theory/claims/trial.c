#include "theory/claims/trial.h"

#include "base/error.h"

#include <stdlib.h>

static claim_standing standing_of(claim_relation relation, const claim_case *found)
{
    if (found->actual == found->claimed)
        return CLAIM_MET;
    if (relation == (found->actual < found->claimed ? CLAIM_AT_MOST : CLAIM_AT_LEAST))
        return CLAIM_NOT_ATTAINED;
    return found->outside_domain ? CLAIM_EXCEPTION : CLAIM_COUNTEREXAMPLE;
}

void claim_record(claim_trial *trial, claim_case found)
{
    const claim_part *part = &trial->claim->parts[found.part];
    found.board = trial->board;
    found.standing = standing_of(part->relation, &found);
    if (trial->failure.status || (found.outside_domain && found.standing != CLAIM_EXCEPTION))
        return;
    trial->tally[found.part][found.standing]++;
    if (part->view != CLAIM_TALLY || found.standing != CLAIM_MET)
        mntb_buffer_append(&trial->cases, &found, sizeof found);
    if (trial->cases.failed)
        mntb_no_memory(&trial->failure, "the claim's cases");
}

int32_t claim_moves(claim_trial *trial, claim_squares position, int side_to_move)
{
    mntb_position whole = claim_position(trial->claim, trial->board, position, side_to_move);
    mntb_value value;
    if (trial->failure.status || mntb_probe(trial->tablebase, &whole, &value, &trial->failure))
        return CLAIM_NO_MATE;
    return value.outcome == MNTB_DRAW ? CLAIM_NO_MATE : (value.plies + 1) / 2;
}

static mntb_square square_number(mntb_board board, int32_t number)
{
    return claim_square(number % board.files, number / board.files);
}

/* `plies` has room for a slice. */
static bool find_rook(claim_trial *trial, claim_case *found, int32_t least, int32_t most,
                      int32_t *plies)
{
    mntb_board board = trial->board;
    int32_t area = board.files * board.ranks;
    mntb_position position =
        claim_position(trial->claim, board, found->position, found->side_to_move);
    if (mntb_probe_slice(trial->tablebase, &position, CLAIM_ROOK, plies, (size_t)area,
                         &trial->failure))
        return false;
    for (int32_t rook = 0; rook < area; rook++)
        if (plies[rook] >= least && plies[rook] <= most) {
            found->position.rook = square_number(board, rook);
            return true;
        }
    return false;
}

static void find_position(claim_trial *trial, claim_case *found, int32_t least, int32_t most)
{
    int32_t area = trial->board.files * trial->board.ranks;
    int32_t *plies = calloc((size_t)area, sizeof *plies);
    if (!plies) {
        mntb_no_memory(&trial->failure, "a slice");
        return;
    }
    bool done = false;
    for (int64_t pair = 0; pair < (int64_t)area * area && !done && !trial->failure.status; pair++) {
        found->position.black_king = square_number(trial->board, (int32_t)(pair / area));
        found->position.white_king = square_number(trial->board, (int32_t)(pair % area));
        done = find_rook(trial, found, least, most, plies);
    }
    free(plies);
    if (!done && !trial->failure.status)
        mntb_set_error(&trial->failure, MNTB_CORRUPT_FILE,
                       "the %dx%d table's statistics count positions that it does not hold",
                       trial->board.files, trial->board.ranks);
}

void claim_none_between(claim_trial *trial, int part, int side_to_move, int32_t least, int32_t most)
{
    const mntb_statistics *statistics = trial->statistics;
    uint64_t count = least < 0 ? statistics->drawn[side_to_move] : 0;
    for (int32_t plies = side_to_move == MNTB_WHITE; plies < statistics->length; plies += 2)
        count +=
            plies >= least && plies <= most ? statistics->wins[MNTB_WHITE].histogram[plies] : 0;
    claim_case found = {.part = part,
                        .actual = (int64_t)count,
                        .lacks_position = !count,
                        .side_to_move = side_to_move};
    if (count)
        find_position(trial, &found, least, most);
    claim_record(trial, found);
}

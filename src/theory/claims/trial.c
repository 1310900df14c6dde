#include "theory/claims/trial.h"

#include "base/error.h"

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

int32_t claim_moves(claim_trial *trial, mntb_krk position, int side_to_move)
{
    mntb_position whole = mntb_krk_position(trial->board, position, side_to_move);
    mntb_value value;
    if (trial->failure.status || mntb_probe(trial->tablebase, &whole, &value, &trial->failure))
        return CLAIM_NO_MATE;
    return value.outcome == MNTB_DRAW ? CLAIM_NO_MATE : (value.plies + 1) / 2;
}

static bool find_rook(claim_trial *trial, claim_case *found, int32_t least, int32_t most)
{
    for (int32_t rook = 0; rook < mntb_area(trial->board) && !trial->failure.status; rook++) {
        found->position.rook = mntb_square_of(trial->board, rook);
        if (!mntb_krk_is_legal(found->position, found->side_to_move))
            continue;
        mntb_position whole = mntb_krk_position(trial->board, found->position, found->side_to_move);
        mntb_value value;
        if (mntb_probe(trial->tablebase, &whole, &value, &trial->failure) == MNTB_OK &&
            value.plies >= least && value.plies <= most)
            return true;
    }
    return false;
}

static void find_position(claim_trial *trial, claim_case *found, int32_t least, int32_t most)
{
    int32_t area = mntb_area(trial->board);
    for (int32_t black = 0; black < area; black++)
        for (int32_t white = 0; white < area; white++) {
            found->position.black_king = mntb_square_of(trial->board, black);
            found->position.white_king = mntb_square_of(trial->board, white);
            if (find_rook(trial, found, least, most) || trial->failure.status)
                return;
        }
    mntb_set_error(&trial->failure, MNTB_CORRUPT_FILE,
                   "the %dx%d table's statistics count positions that it does not hold",
                   trial->board.files, trial->board.ranks);
}

void claim_none_between(claim_trial *trial, int part, int side_to_move, int32_t least, int32_t most)
{
    const mntb_statistics *statistics = trial->statistics;
    uint64_t count = least < 0 ? statistics->drawn[side_to_move] : 0;
    for (int32_t plies = side_to_move == MNTB_WHITE; plies < statistics->length; plies += 2)
        count += plies >= least && plies <= most ? statistics->histogram[plies] : 0;
    claim_case found = {.part = part, .actual = (int64_t)count, .side_to_move = side_to_move};
    if (count)
        find_position(trial, &found, least, most);
    claim_record(trial, found);
}

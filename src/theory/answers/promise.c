/* The promise is the least of the bounds that src/theory/coq proves: the chases and the turns, with
 * the board lying either way, and the walk to the centre. */
#include "theory/answers/promise.h"

#include "theory/prove/check/boards_cells.h"

/* `budget` in Walk.v, and a move more if the rook has still to be parked. */
static int walk_bound(const proof_boards *certificate, proof_position p)
{
    if (p.files <= PROOF_WIDEST_WITHOUT_WALK || p.files > p.ranks)
        return PROOF_UNBOUNDED;
    if (2 * p.king.file >= p.files)
        p = mirrored(p);
    if (2 * p.king.rank >= p.ranks)
        p = upside_down(p);
    int steps = larger(0, (p.files - 2 * p.king.file - PROOF_LAST_HALVES) / 2);
    bool on_edge = p.rook.file == 0 || p.rook.file == p.files - 1 || p.rook.rank == 0 ||
                   p.rook.rank == p.ranks - 1;
    bool is_parked =
        on_edge && larger(abs(p.rook.file - p.black.file), abs(p.rook.rank - p.black.rank)) > steps;
    int ranks_left = p.ranks - 1 - smaller(p.king.file, p.king.rank);
    return PROOF_SLOPE * p.files + PROOF_MOVE * (ranks_left + !is_parked) +
           certificate->claim.upper;
}

static int bound_as_it_lies(const proof_boards *certificate, proof_position p)
{
    return smaller(proof_boards_upper_bound(certificate, p), walk_bound(certificate, p));
}

int promised_moves(const proof_boards *certificate, proof_position position)
{
    return smaller(bound_as_it_lies(certificate, position),
                   bound_as_it_lies(certificate, transposed(position))) /
           PROOF_MOVE;
}

/* One line more for Black's step, and two beyond that for the rook to wait on. */
int promise_reach(const proof_boards *certificate)
{
    return larger(certificate->files.reach, certificate->ranks.reach) + 3;
}

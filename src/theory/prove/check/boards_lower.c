/* Black's half of a certificate for all boards: four games, played far from every real edge. Each
 * square that his king may stand on has a table, whose entry is his standing in thirds of a move.
 * White must have no move that lowers the standing by more than the move itself.
 *
 * The names are those of Games.v in src/theory/coq, which proves that these tests are enough. */
#include "boards_cells.h"
#include "parts.h"
#include "play.h"

enum {
    LOST = -PROOF_UNBOUNDED,
    STRIP_ROWS = PROOF_STRIP_TABLES - 1 /* further ranks share the last table */
};

/* ---- The standing on a square, without the price of having gone there ---- */

static int entry_of(const proof_boards *boards, const int8_t *tables, int number, proof_position p)
{
    size_t codes = (size_t)axis_codes(boards->plane);
    int entry = (int)tables[number * codes * codes + board_cell(p, boards->plane, boards->plane)];
    return entry == PROOF_NO_ENTRY ? LOST : entry;
}

static int in_box(const proof_boards *boards, int u, int v, proof_position p)
{
    return larger(u, v) > boards->half
               ? LOST
               : entry_of(boards, boards->box, u * (boards->half + 1) + v, p);
}

static int in_strip(const proof_boards *boards, int u, int v, proof_position p)
{
    int number = u * PROOF_STRIP_TABLES + smaller(v, STRIP_ROWS);
    return u > boards->half ? LOST : entry_of(boards, boards->strip, number, p);
}

static int in_hold(const proof_boards *boards, drift d, proof_position p)
{
    turn_drift(&d, &p);
    return entry_of(boards, boards->hold, drift_code(d, boards->drift), p);
}

static int price_of(drift d)
{
    int files = abs(d.files), ranks = abs(d.ranks);
    return PROOF_FILE_PRICE * larger(files, ranks) + PROOF_MOVE * smaller(files, ranks);
}

static int rank_lead(proof_position p)
{
    return p.black.rank - p.king.rank;
}

/* The standing in the wait is this, and a move for each rank between the kings. */
static int in_wait(const proof_boards *boards, drift d, proof_position p)
{
    int lead = clamped(rank_lead(p), boards->plane.kings);
    if (larger(abs(d.files), abs(d.ranks)) > 1)
        return LOST;
    return lead == boards->plane.kings
               ? entry_of(boards, boards->wait, 3 * (d.files + 1) + d.ranks + 1, p)
               : in_hold(boards, d, p) - price_of(d) - PROOF_MOVE * lead;
}

/* ---- The standing after a step ---- */

typedef struct state {
    const proof_boards *boards;
    proof_position position;
    drift drift;
} state;

static drift drift_in(const state *from, proof_position p)
{
    return (drift){from->drift.files + p.black.file - from->position.black.file,
                   from->drift.ranks + p.black.rank - from->position.black.rank};
}

static int after_box_step(const void *context, proof_position p)
{
    const state *from = context;
    drift d = drift_in(from, p);
    reflect_drift(&d, &p);
    return in_box(from->boards, d.files, d.ranks, p);
}

/* Black does not know how far the edges are, so every step outwards must also be good for the game
 * that starts if it is the last. */
static int after_strip_step(const void *context, proof_position p)
{
    const state *from = context;
    drift d = drift_in(from, p);
    reflect_drift(&d, &p);
    int standing = in_strip(from->boards, d.files, d.ranks, p);
    if (d.ranks > from->drift.ranks)
        standing = smaller(standing, in_box(from->boards, d.files, 0, p));
    return standing + PROOF_MOVE * (from->drift.ranks - d.ranks);
}

/* The strip along a side starts u files out. If Black has gone further in ranks, he has overpaid.
 */
static int entering_strip(const proof_boards *boards, int u, int v, proof_position p)
{
    int overpaid = larger(0, smaller(v - u, boards->drift.excess));
    return in_strip(boards, 0, v, p) + (PROOF_FILE_PRICE - PROOF_MOVE) * overpaid;
}

static int after_hold_step(const void *context, proof_position p)
{
    const state *from = context;
    const proof_boards *boards = from->boards;
    drift d = drift_in(from, p);
    reflect_drift(&d, &p);
    bool sideways = d.files > from->drift.files, lengthways = d.ranks > from->drift.ranks;
    int standing = in_hold(boards, d, p);
    if (sideways)
        standing = smaller(standing, entering_strip(boards, d.files, d.ranks, p));
    if (lengthways)
        standing = smaller(standing, entering_strip(boards, d.ranks, d.files, transposed(p)));
    if (sideways && lengthways)
        standing = smaller(standing, in_box(boards, 0, 0, p));
    return standing + price_of(from->drift) - price_of(d);
}

static int after_wait_step(const void *context, proof_position p)
{
    const state *from = context;
    return in_wait(from->boards, drift_in(from, p), p) +
           PROOF_MOVE * (rank_lead(p) - rank_lead(from->position));
}

/* ---- The conditions ---- */

typedef struct game {
    const char *name;
    bound_function *standing;
    int least_standing, least_lead; /* nothing is asked of positions below these */
} game;

static bool check_square(const proof_boards *boards, const game *played, drift d,
                         proof_theorem *theorem, proof_reason *reason)
{
    gap_range gaps = plane_gaps(boards->plane);
    for (axis_sample x = first_sample(gaps); is_sample(x, gaps); x = next_sample(x, gaps))
        for (axis_sample y = first_sample(gaps); is_sample(y, gaps); y = next_sample(y, gaps)) {
            state at = {boards, position_of(placing_of(x), placing_of(y)), d};
            if (y.lead < played->least_lead || !legal_with_white_to_move(&at.position))
                continue;
            theorem->positions++;
            int standing = played->standing(&at, at.position);
            if (standing >= played->least_standing &&
                white_gets_below(&at, played->standing, &at.position, standing - PROOF_MOVE))
                return proof_fail_at(reason, &at.position,
                                     "the condition %s fails at the drift (%d, %d)", played->name,
                                     d.files, d.ranks);
        }
    return true;
}

/* On narrow boards Black only waits in a corner, for n - 3 moves. On the others he starts in the
 * centre, with White's king in a corner and the rook diagonally next to him. */
static bool check_start(const proof_boards *boards, proof_reason *reason)
{
    int half = boards->half, best = -3 * PROOF_MOVE - PROOF_SLOPE * (2 * half + 4);
    for (int files = half + 2; files <= boards->plane.kings; files++)
        for (int ranks = half + 2; ranks <= boards->plane.kings; ranks++) {
            proof_position p = {
                files + 1, ranks + 1, {0, 0}, {files - 1, ranks - 1}, {files, ranks}};
            best = smaller(best, in_wait(boards, (drift){0, 0}, p) -
                                     (PROOF_FILE_PRICE + PROOF_MOVE) * (half + 1));
        }
    return boards->claim.lower <= best ||
           proof_fail(reason, "the condition Start fails: the lower bound's offset is too high");
}

bool proof_check_boards_lower(const proof_boards *boards, proof_progress progress,
                              proof_theorem *theorem, proof_reason *reason)
{
    const game box = {"Box", after_box_step, PROOF_MOVE + 1, LOST},
               strip = {"Strip", after_strip_step, LOST / 2, LOST},
               hold = {"Hold", after_hold_step, LOST / 2, LOST},
               wait = {"Wait", after_wait_step, LOST / 2, boards->plane.kings};
    bool holds = check_start(boards, reason);
    for (int i = 0; i < PROOF_WAIT_TABLES; i++)
        holds =
            holds && check_square(boards, &wait, (drift){i / 3 - 1, i % 3 - 1}, theorem, reason);
    for (int u = 0; u <= boards->half; u++) {
        for (int v = 0; v <= boards->half; v++)
            holds = holds && check_square(boards, &box, (drift){u, v}, theorem, reason);
        for (int v = 0; v <= STRIP_ROWS + 1; v++)
            holds = holds && check_square(boards, &strip, (drift){u, v}, theorem, reason);
    }
    drift longest = longest_drift(boards->drift);
    for (int v = 0; holds && v <= longest.ranks; v++) {
        proof_report(progress, "checking the lower bound", v, longest.ranks + 1);
        for (int u = v; u <= v + longest.files - longest.ranks; u++)
            holds = holds && check_square(boards, &hold, (drift){u, v}, theorem, reason);
    }
    return holds;
}

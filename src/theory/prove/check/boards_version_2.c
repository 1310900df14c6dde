/* Black's half of a certificate of version 2, which proves a weaker bound with two games. He waits
 * in the centre, holds until he is `margin` lines from an edge, and runs along it without straying
 * that far. Coq has not checked this argument, but it has checked a stronger bound. */
#include "boards_cells.h"
#include "parts.h"
#include "play.h"

/* Black's standing is an entry less the price of his drift. No move lowers it by over `move`. */
typedef struct defence {
    const char *name;
    const int8_t *table;
    int file_price, rank_price, move; /* ranks are not counted if they have no price */
    int least, greatest;              /* of the entries seen */
} defence;

typedef struct state {
    const proof_boards *boards;
    defence *defence;
    proof_square black;
    drift drift;
} state;

static int price_of(const defence *game, drift d)
{
    return game->file_price * d.files + game->rank_price * d.ranks;
}

/* Of a position in which Black may have stepped away from `from->black`. */
static int standing(const void *context, proof_position p)
{
    const state *from = context;
    drift d = from->drift;
    d.files += p.black.file - from->black.file;
    if (from->defence->rank_price)
        d.ranks += p.black.rank - from->black.rank;
    turn_drift(&d, &p);
    proof_axis_shape plane = from->boards->plane;
    size_t first = drift_code(d, from->boards->drift) * axis_codes(plane) * axis_codes(plane);
    return from->defence->table[first + board_cell(p, plane, plane)] - price_of(from->defence, d);
}

static bool check_drift(state at, proof_theorem *theorem, proof_reason *reason)
{
    defence *game = at.defence;
    gap_range gaps = plane_gaps(at.boards->plane);
    for (axis_sample x = first_sample(gaps); is_sample(x, gaps); x = next_sample(x, gaps))
        for (axis_sample y = first_sample(gaps); is_sample(y, gaps); y = next_sample(y, gaps)) {
            proof_position p = position_of(placing_of(x), placing_of(y));
            if (!legal_with_white_to_move(&p))
                continue;
            theorem->positions++;
            at.black = p.black;
            int value = standing(&at, p), entry = value + price_of(game, at.drift);
            game->least = smaller(game->least, entry);
            game->greatest = larger(game->greatest, entry);
            if (white_gets_below(&at, standing, &p, value - game->move))
                return proof_fail_at(reason, &p, "the condition %s fails at the drift (%d, %d)",
                                     game->name, at.drift.files, at.drift.ranks);
        }
    return true;
}

static bool check_defence(const proof_boards *boards, defence *game, proof_progress progress,
                          proof_theorem *theorem, proof_reason *reason)
{
    drift longest = longest_drift(boards->drift);
    for (int ranks = 0; ranks <= (game->rank_price ? longest.ranks : 0); ranks++)
        for (int excess = 0; excess <= longest.files - longest.ranks; excess++) {
            proof_report(progress, "checking the lower bound", ranks, longest.ranks + 1);
            if (!check_drift((state){boards, game, .drift = {ranks + excess, ranks}}, theorem,
                             reason))
                return false;
        }
    return true;
}

bool proof_check_version_2_lower(const proof_boards *boards, proof_progress progress,
                                 proof_theorem *theorem, proof_reason *reason)
{
    defence run = {"Run", boards->run, 1, 0, 0, INT8_MAX, INT8_MIN};
    defence hold = {"Hold",     boards->hold, PROOF_FILE_PRICE, PROOF_MOVE,
                    PROOF_MOVE, INT8_MAX,     INT8_MIN};
    if (!check_defence(boards, &run, progress, theorem, reason) ||
        !check_defence(boards, &hold, progress, theorem, reason))
        return false;
    /* The wait takes (n - 7)/2 moves, the hold lasts for (m - 3)/2 - margin files, and the hold and
     * the run together for (n - 3)/2 ranks. The mate is one more move. */
    int margin = run.greatest - run.least + 1;
    int loss = 4 * PROOF_MOVE + PROOF_SLOPE * (2 * margin + 3) + hold.greatest - hold.least;
    return boards->claim.lower <= -loss ||
           proof_fail(reason,
                      "the condition Loss fails: the lower bound's offset can be %d/3 at most",
                      -loss);
}

/* Black's half of a certificate for all boards: two games far from every edge. The conditions have
 * the names that docs/all-boards.md gives them. */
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
    return from->defence->table[drift_cell(p, d, from->boards->plane, from->boards->drift)] -
           price_of(from->defence, d);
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

bool proof_check_boards_lower(const proof_boards *boards, proof_progress progress,
                              proof_theorem *theorem, proof_reason *reason)
{
    int slope = boards->claim.slope;
    defence run = {"Run", boards->run, 1, 0, 0, INT8_MAX, INT8_MIN};
    defence hold = {"Hold", boards->hold, 2 * slope, PROOF_MOVE, PROOF_MOVE, INT8_MAX, INT8_MIN};
    if (!check_defence(boards, &run, progress, theorem, reason) ||
        !check_defence(boards, &hold, progress, theorem, reason))
        return false;
    int margin = run.greatest - run.least + 1;
    int loss = 4 * PROOF_MOVE + slope * (2 * margin + 3) + hold.greatest - hold.least;
    return boards->claim.lower <= -loss ||
           proof_fail(reason,
                      "the condition Loss fails: the lower bound's offset can be %d/3 at most",
                      -loss);
}

/* White's half of a certificate for all boards. All values are thirds of a move. Chase.v and Walk.v
 * in src/theory/coq prove that these tests are enough. */
#include "boards_cells.h"
#include "parts.h"
#include "play.h"

/* ---- What the certificate claims of a position ---- */

static int entry_of(const proof_boards *boards, const int8_t *table, proof_position p)
{
    int entry = (int)table[board_cell(p, boards->files, boards->ranks)];
    return entry == PROOF_NO_ENTRY ? PROOF_UNBOUNDED : entry;
}

static int plus(int entry, int price)
{
    return entry == PROOF_UNBOUNDED ? entry : entry + price;
}

static int cost_of_files_ahead(proof_position p)
{
    return PROOF_FILE_PRICE * (p.files - 1 - p.king.file);
}

static int chase_bound(const void *tables, proof_position p)
{
    const proof_boards *boards = tables;
    return plus(entry_of(boards, boards->chase, p),
                cost_of_files_ahead(p) + PROOF_MOVE * ranks_ahead(p));
}

static int any_chase_bound(const proof_boards *boards, proof_position p)
{
    proof_position q = mirrored(p);
    return smaller(smaller(chase_bound(boards, p), chase_bound(boards, upside_down(p))),
                   smaller(chase_bound(boards, q), chase_bound(boards, upside_down(q))));
}

static int either_chase_entry(const proof_boards *boards, proof_position p)
{
    return smaller(entry_of(boards, boards->chase, p),
                   entry_of(boards, boards->chase, upside_down(p)));
}

static int turn_entry(const proof_boards *boards, proof_position p)
{
    return smaller(entry_of(boards, boards->turn, p), either_chase_entry(boards, p));
}

static int turn_bound(const proof_boards *boards, proof_position p)
{
    return plus(turn_entry(boards, p),
                cost_of_files_ahead(p) + PROOF_MOVE * larger(p.king.rank, ranks_ahead(p)));
}

typedef struct turning {
    const proof_boards *boards;
    int from_rank;
} turning;

/* In the turn, a step of White's king up or down always counts as a step away from the goal. */
static int turn_after_move(const void *context, proof_position p)
{
    const turning *turn = context;
    return plus(turn_entry(turn->boards, p),
                cost_of_files_ahead(p) + PROOF_MOVE * abs(p.king.rank - turn->from_rank));
}

int proof_boards_upper_bound(const proof_boards *boards, proof_position p)
{
    return smaller(any_chase_bound(boards, p),
                   smaller(turn_bound(boards, p), turn_bound(boards, mirrored(p))));
}

/* ---- The conditions ---- */

static inline bool gains_a_move(const void *tables, bound_function *bound, const proof_position *p,
                                int value)
{
    return white_gets_below(tables, bound, p, value - PROOF_MOVE + 1);
}

/* Whether the cell is also that of a board with enough lines for the walk. */
static bool is_wide(placing p, proof_axis_shape shape)
{
    int end = larger(smaller(p.king, p.black), p.lines - 1 - larger(p.king, p.black));
    return p.lines > PROOF_WIDEST_WITHOUT_WALK || end >= shape.ends ||
           abs(p.black - p.king) >= shape.kings;
}

/* Each half file that White's king is short of the centre makes the right side dearer, and the left
 * cheaper. Wherever the walk may end, one of them must be within the bound. */
static bool may_end_walk(const proof_boards *boards, proof_position p)
{
    if (!is_wide(files_of(p), boards->files) || !is_wide(ranks_of(p), boards->ranks))
        return true;
    int limit = boards->claim.upper + PROOF_SLOPE, right = turn_entry(boards, p);
    int too_far = right > limit ? 0 : (limit - right) / PROOF_SLOPE + 1;
    bool close =
        larger(abs(p.black.file - p.king.file), abs(p.black.rank - p.king.rank)) <= PROOF_CLOSE;
    return (!close && too_far > PROOF_LAST_HALVES) ||
           turn_entry(boards, mirrored(p)) <= limit + PROOF_SLOPE * too_far;
}

/* The name of a condition that fails, or NULL. */
static const char *broken_condition(const proof_boards *boards, const proof_position *p)
{
    int chase = chase_bound(boards, *p), turn = turn_entry(boards, *p);
    if (smaller(chase, turn_bound(boards, *p)) < PROOF_MOVE)
        return "Positive";
    if (chase != PROOF_UNBOUNDED && !gains_a_move(boards, chase_bound, p, chase))
        return "Chase";
    if (turn < either_chase_entry(boards, *p) &&
        !gains_a_move(&(turning){boards, p->king.rank}, turn_after_move, p,
                      cost_of_files_ahead(*p) + turn))
        return "Turn";
    if (any_chase_bound(boards, *p) >
        PROOF_FILE_PRICE * p->files + PROOF_MOVE * p->ranks + boards->claim.narrow)
        return "Cover";
    return may_end_walk(boards, *p) ? NULL : "Walk";
}

static bool check_with_files(const proof_boards *boards, placing files, proof_theorem *theorem,
                             proof_reason *reason)
{
    gap_range gaps = board_gaps(boards->ranks);
    for (axis_sample y = first_sample(gaps); is_sample(y, gaps); y = next_sample(y, gaps)) {
        proof_position p = position_of(files, placing_of(y));
        if (smaller(p.files, p.ranks) < PROOF_LEAST_LINES || !legal_with_white_to_move(&p))
            continue;
        theorem->positions++;
        const char *broken = broken_condition(boards, &p);
        if (broken)
            return proof_fail_at(reason, &p, "the condition %s fails", broken);
    }
    return true;
}

bool proof_check_boards_upper(const proof_boards *boards, proof_progress progress,
                              proof_theorem *theorem, proof_reason *reason)
{
    proof_boards_claim claim = boards->claim;
    if (larger(0, PROOF_WIDEST_WITHOUT_WALK * PROOF_SLOPE + claim.narrow) > claim.upper)
        return proof_fail(reason, "the condition Narrow fails: the bound is too low for %d files",
                          PROOF_WIDEST_WITHOUT_WALK);
    gap_range gaps = board_gaps(boards->files);
    for (axis_sample x = first_sample(gaps); is_sample(x, gaps); x = next_sample(x, gaps)) {
        proof_report(progress, "checking the upper bound", x.lead + gaps.long_between,
                     2 * gaps.long_between + 1);
        if (!check_with_files(boards, placing_of(x), theorem, reason))
            return false;
    }
    return true;
}

/* White's half of a certificate for all boards. The conditions have the names that
 * docs/all-boards.md gives them, and all values are thirds of a move. */
#include "boards_cells.h"
#include "parts.h"
#include "play.h"

/* From the argument for White's walk to the centre. */
enum {
    NEAR = 2, /* the walk ends when the kings are no further apart than this */
    WIDEST_WITHOUT_WALK = 7,
    WALK_COST = 3 * PROOF_MOVE /* four moves of the rook, less one because ranks count from 0 */
};

/* ---- What the certificate claims of a position ---- */

static int file_cost(const proof_boards *boards)
{
    return 2 * boards->claim.slope;
}

static int entry_of(const proof_boards *boards, const int8_t *table, proof_position p)
{
    int entry = (int)table[board_cell(p, boards->files, boards->ranks)];
    return entry == PROOF_NO_ENTRY ? PROOF_UNBOUNDED : entry;
}

static int plus(int entry, int potential)
{
    return entry == PROOF_UNBOUNDED ? entry : entry + potential;
}

static int cost_of_files_ahead(const proof_boards *boards, proof_position p)
{
    return file_cost(boards) * (p.files - 1 - p.king.file);
}

static int cost_of_board(const proof_boards *boards, proof_position p)
{
    return file_cost(boards) * p.files + PROOF_MOVE * p.ranks;
}

static int chase_bound(const void *tables, proof_position p)
{
    const proof_boards *boards = tables;
    return plus(entry_of(boards, boards->chase, p),
                cost_of_files_ahead(boards, p) + PROOF_MOVE * ranks_ahead(p));
}

static int any_chase_bound(const proof_boards *boards, proof_position p)
{
    proof_position q = mirrored(p);
    return smaller(smaller(chase_bound(boards, p), chase_bound(boards, upside_down(p))),
                   smaller(chase_bound(boards, q), chase_bound(boards, upside_down(q))));
}

static int opening_bound(const proof_boards *boards, proof_position p)
{
    return plus(entry_of(boards, boards->opening, p), cost_of_board(boards, p));
}

static int any_bound(const void *boards, proof_position p)
{
    return smaller(opening_bound(boards, p), any_chase_bound(boards, p));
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
                cost_of_files_ahead(boards, p) + PROOF_MOVE * larger(p.king.rank, ranks_ahead(p)));
}

typedef struct turning {
    const proof_boards *boards;
    int from_rank;
} turning;

/* In the turn, a step of White's king up or down always counts as a step away from the goal. */
static int turn_after_move(const void *context, proof_position p)
{
    const turning *turn = context;
    return plus(turn_entry(turn->boards, p), cost_of_files_ahead(turn->boards, p) +
                                                 PROOF_MOVE * abs(p.king.rank - turn->from_rank));
}

int proof_boards_upper_bound(const proof_boards *boards, proof_position p)
{
    return smaller(any_bound(boards, p),
                   smaller(turn_bound(boards, p), turn_bound(boards, mirrored(p))));
}

/* ---- The conditions ---- */

static inline bool gains_a_move(const void *tables, bound_function *bound, const proof_position *p,
                                int value)
{
    return white_gets_below(tables, bound, p, value - PROOF_MOVE + 1);
}

/* A sample with a long end gap stands for larger boards too. */
static bool has_room(int lines, proof_axis_shape shape)
{
    return lines > smaller(WIDEST_WITHOUT_WALK, shape.ends + 1);
}

static bool may_end_walk(const proof_boards *boards, const proof_position *p)
{
    return abs(p->black.file - p->king.file) <= NEAR && abs(p->black.rank - p->king.rank) <= NEAR &&
           has_room(p->files, boards->files) && has_room(p->ranks, boards->ranks);
}

/* The name of a condition that fails, or NULL. */
static const char *broken_condition(const proof_boards *boards, const proof_position *p)
{
    proof_boards_claim claim = boards->claim;
    int chase = chase_bound(boards, *p), any_chase = any_chase_bound(boards, *p);
    int opening = opening_bound(boards, *p), turn = turn_entry(boards, *p);
    int lead = p->black.file - p->king.file;

    if (smaller(smaller(chase, opening), turn_bound(boards, *p)) < PROOF_MOVE)
        return "Positive";
    if (chase != PROOF_UNBOUNDED && !gains_a_move(boards, chase_bound, p, chase))
        return "Chase";
    if (opening < any_chase && !gains_a_move(boards, any_bound, p, opening))
        return "Opening";
    if (turn < either_chase_entry(boards, *p) &&
        !gains_a_move(&(turning){boards, p->king.rank}, turn_after_move, p,
                      cost_of_files_ahead(boards, *p) + turn))
        return "Turn";
    if (smaller(opening, any_chase) > cost_of_board(boards, *p) + claim.narrow)
        return "Cover";
    if (lead >= 0 && turn > claim.upper - WALK_COST)
        return "Ahead";
    if (may_end_walk(boards, p) &&
        turn + file_cost(boards) * lead > claim.upper - WALK_COST + claim.slope)
        return "Near";
    return NULL;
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
    if (WIDEST_WITHOUT_WALK * claim.slope + claim.narrow > claim.upper)
        return proof_fail(reason, "the condition Narrow fails: the bound is too low for %d files",
                          WIDEST_WITHOUT_WALK);
    gap_range gaps = board_gaps(boards->files);
    for (axis_sample x = first_sample(gaps); is_sample(x, gaps); x = next_sample(x, gaps)) {
        proof_report(progress, "checking the upper bound", x.lead + gaps.long_between,
                     2 * gaps.long_between + 1);
        if (!check_with_files(boards, placing_of(x), theorem, reason))
            return false;
    }
    return true;
}

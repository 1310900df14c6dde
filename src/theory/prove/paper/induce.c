/* Proves the fitted formulas by induction on the number of moves promised.
 *
 * Each case is worked out on one position, with its least a and b and the rook as near as it may
 * be. That speaks for the whole case because White's moves are restricted: his king never goes
 * down, and his rook goes across, or up to a rank that is fixed relative to the kings. */
#include "theory/prove/paper/paper.h"

/* The cases that a reply can lead to, as the a and b of its own case vary. */
typedef struct landing {
    paper_family *family;
    int count;
    paper_case *cases[(PAPER_FREE_A / 2 + 1) * (PAPER_FREE_B + 1)];
} landing;

static paper_case *case_of(paper_family *family, int a, int b)
{
    a = a < PAPER_FREE_A ? a : PAPER_FREE_A + (a - PAPER_FREE_A) % 2;
    b = b < PAPER_FREE_B ? b : PAPER_FREE_B;
    return &family->cases[(a - family->least_a) * (PAPER_FREE_B + 1) + b];
}

static landing landing_of(paper_proof *proof, paper_point from, paper_point to)
{
    landing found = {0};
    for (int i = 0; i < proof->family_count; i++) {
        paper_family *family = &proof->families[i];
        if (paper_same_files(family->files, to.files) && family->near == to.near &&
            to.a >= family->least_a)
            found.family = family;
    }
    int more_a = from.a < PAPER_FREE_A ? 0 : PAPER_FREE_A;
    int more_b = from.b < PAPER_FREE_B ? 0 : PAPER_FREE_B;
    for (int a = to.a; found.family && a <= to.a + more_a; a += 2)
        for (int b = to.b; b <= to.b + more_b; b++)
            found.cases[found.count++] = case_of(found.family, a, b);
    return found;
}

/* Undefined unless every case that the reply can lead to still stands. */
static paper_formula bound_after(paper_proof *proof, paper_point from, paper_point to)
{
    landing found = landing_of(proof, from, to);
    for (int i = 0; i < found.count; i++)
        if (!found.cases[i]->proved)
            return (paper_formula){0};
    if (found.count == 0)
        return (paper_formula){0};
    return found.count == 1 ? found.cases[0]->bound : found.family->formulas[paper_region_of(to.a)];
}

/* Larger a and b raise the reply's a + b just as much as the case's own. */
static bool is_shorter(const paper_case *step, const paper_reply *reply)
{
    return reply->bound.defined &&
           (paper_is_single(step->at) || reply->bound.slope <= step->bound.slope) &&
           1 + paper_value(reply->bound, reply->reached) <= paper_value(step->bound, step->at);
}

static paper_reply describe_reply(paper_proof *proof, paper_point from, mntb_board board,
                                  mntb_krk reached, int rise)
{
    paper_files files = {reached.black_king.file, reached.white_king.file, reached.rook.file};
    int depth = reached.white_king.rank - reached.rook.rank;
    paper_point to = {paper_is_named(files) ? files : paper_mirror(files), depth < PAPER_DEPTH,
                      reached.black_king.rank - reached.white_king.rank,
                      board.ranks - 1 - reached.black_king.rank};
    paper_formula bound =
        depth >= paper_depth(true) ? bound_after(proof, from, to) : (paper_formula){0};
    return (paper_reply){files.black, rise, !paper_is_named(files), to, bound};
}

/* Records Black's replies, and returns whether the move that led to `moved` keeps the promise. */
static bool answer_replies(paper_proof *proof, mntb_board board, mntb_krk moved, paper_case *step)
{
    step->reply_count = 0;
    for (int direction = MNTB_KING_STEPS; direction-- > 0;) {
        mntb_krk next = moved;
        next.black_king = mntb_king_step(moved.black_king, direction);
        if (!mntb_on_board(board, next.black_king) || mntb_touch(next.black_king, next.white_king))
            continue;
        if (mntb_same_square(next.black_king, next.rook))
            return false;
        if (mntb_krk_in_check(next))
            continue;
        paper_reply reply = describe_reply(proof, step->at, board, next,
                                           next.black_king.rank - moved.black_king.rank);
        if (!is_shorter(step, &reply))
            return false;
        step->replies[step->reply_count++] = reply;
    }
    return step->reply_count > 0 || mntb_krk_in_check(moved);
}

static bool try_move(paper_proof *proof, paper_case *step, bool rook_moves, int file, int rank)
{
    int depth = paper_depth(step->at.near);
    mntb_board board = {PAPER_FILES, depth + step->at.a + step->at.b + 1};
    mntb_krk moved = paper_position(step->at, depth, depth);
    mntb_square *piece = rook_moves ? &moved.rook : &moved.white_king;
    mntb_square to = mntb_square_at(file, depth + rank);
    if (!mntb_on_board(board, to) || mntb_same_square(to, *piece))
        return false;
    *piece = to;
    step->rook_moves = rook_moves;
    step->file = file;
    step->rank = rank;
    return mntb_krk_is_legal(moved, MNTB_BLACK) && answer_replies(proof, board, moved, step);
}

/* The move that leads from an f to a g comes last, so that few g are needed. */
static bool find_move(paper_proof *proof, paper_case *step)
{
    paper_point at = step->at;
    if (at.files.rook != at.files.white && at.a < PAPER_FREE_A &&
        try_move(proof, step, true, at.files.rook, at.a))
        return true;
    for (int rank = 1; rank >= 0; rank--)
        for (int file = at.files.white - 1; file <= at.files.white + 1; file++)
            if (try_move(proof, step, false, file, rank))
                return true;
    for (int file = 0; file < PAPER_FILES; file++)
        if (try_move(proof, step, true, file, -paper_depth(at.near)))
            return true;
    return try_move(proof, step, true, at.files.rook, -paper_depth(true));
}

/* A single point starts by promising mate in one, and any other case its family's formula. */
static void assume_cases(paper_family *family)
{
    family->case_count = 0;
    for (int a = family->least_a; a <= PAPER_FREE_A + 1; a++)
        for (int b = 0; b <= PAPER_FREE_B; b++) {
            paper_point at = {family->files, family->near, a, b};
            paper_formula formula = family->formulas[paper_region_of(a)];
            family->cases[family->case_count++] = (paper_case){
                .at = at,
                .bound = paper_is_single(at) ? (paper_formula){true, 0, 1} : formula,
                .proved = formula.defined && formula.slope >= 0 && paper_value(formula, at) >= 1};
        }
}

/* Weakens a case that no move supports, or gives it up. Returns whether it had to. */
static bool retreat(paper_proof *proof, const paper_family *family, paper_case *step)
{
    if (!step->proved || find_move(proof, step))
        return false;
    int most = paper_value(family->formulas[paper_region_of(step->at.a)], step->at);
    if (paper_is_single(step->at) && step->bound.offset < most)
        step->bound.offset++;
    else
        step->proved = false;
    return true;
}

static void mark_needed(paper_proof *proof, paper_case *step)
{
    if (step->needed)
        return;
    step->needed = true;
    for (int i = 0; step->proved && i < step->reply_count; i++) {
        landing found = landing_of(proof, step->at, step->replies[i].reached);
        for (int j = 0; j < found.count; j++)
            mark_needed(proof, found.cases[j]);
    }
}

bool paper_induce(paper_proof *proof)
{
    paper_family *end = proof->families + proof->family_count;
    for (paper_family *family = proof->families; family < end; family++)
        assume_cases(family);
    /* In the last round, every case that stands finds a move that relies on standing cases only. */
    for (bool changed = true; changed;) {
        changed = false;
        for (paper_family *family = proof->families; family < end; family++)
            for (int i = 0; i < family->case_count; i++)
                changed |= retreat(proof, family, &family->cases[i]);
    }
    bool proved = true;
    for (paper_family *family = proof->families; family < end; family++)
        for (int i = 0; i < family->case_count && !family->near; i++) {
            mark_needed(proof, &family->cases[i]);
            proved &= family->cases[i].proved;
        }
    return proved;
}

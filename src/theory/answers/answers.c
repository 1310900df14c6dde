/* Everything follows from the distance with the rook's side to move, which is called White here. */
#include "theory/answers/answers.h"

#include "base/error.h"
#include "chess/counting.h"
#include "chess/ending.h"
#include "chess/krk.h"
#include "generate/on_demand.h"
#include "theory/answers/clamp.h"
#include "theory/answers/promise.h"
#include "theory/prove/check/rules.h"

#include <mntb/generate.h>

enum {
    SMALL_SIDE = 40, /* allows mates in 8 anywhere, and longer ones near the edges */
    DRAWN = PROOF_UNBOUNDED
};

struct theory {
    mntb_tablebase *tablebase;
    proof_certificate certificate;
    mntb_board small;   /* all zeros if its table is missing */
    mntb_error failure; /* the query's first */
};

theory *theory_open(mntb_tablebase *tablebase)
{
    theory *self = calloc(1, sizeof *self);
    if (self)
        self->tablebase = tablebase;
    return self;
}

void theory_close(theory *self)
{
    if (self)
        proof_free(&self->certificate);
    free(self);
}

bool theory_answers_for(mntb_tablebase *tablebase, const mntb_position *position)
{
    mntb_board board = position->board;
    if (position->piece_count != 3 || position->castling || mntb_area(board) <= ON_DEMAND_SQUARES ||
        smaller(board.files, board.ranks) < PROOF_LEAST_LINES)
        return false;
    const mntb_variant *variant = mntb_variant_of(position);
    mntb_ending ending =
        mntb_make_ending(board, mntb_material_of(position->pieces, 3, variant, NULL), variant);
    ending = mntb_stored_ending(&ending, NULL);
    return mntb_is_krk(&ending) &&
           mntb_probe(tablebase, position, &(mntb_value){0}, NULL) == MNTB_MISSING_TABLE;
}

/* ---- The small table ---- */

/* One table serves every position of a board. A narrow board can afford more lines. */
static mntb_table_id small_table(mntb_board board)
{
    int files = smaller(board.files, ON_DEMAND_SQUARES / smaller(board.ranks, SMALL_SIDE));
    int ranks = smaller(board.ranks, ON_DEMAND_SQUARES / smaller(board.files, SMALL_SIDE));
    return (mntb_table_id){NULL, {files, ranks}, "KRvK"};
}

bool theory_has_small_table(mntb_tablebase *tablebase, mntb_board board)
{
    mntb_position any =
        mntb_krk_position(small_table(board).board, (mntb_krk){{0, 0}, {1, 0}, {0, 2}}, MNTB_WHITE);
    return mntb_probe(tablebase, &any, &(mntb_value){0}, NULL) != MNTB_MISSING_TABLE;
}

mntb_status theory_solve_small_table(mntb_tablebase *tablebase, mntb_board board,
                                     mntb_progress progress, mntb_error *error)
{
    mntb_table_id table = small_table(board);
    return mntb_solve_on_demand(tablebase, &table,
                                &(mntb_generate_options){.progress = progress, .metric = MNTB_DTM},
                                error);
}

/* ---- Distances ---- */

/* Plies to mate, or DRAWN. */
typedef struct distance {
    int32_t plies;
    bool is_exact;
} distance;

/* Of equal distances, an exact one is the better for either side. */
static bool is_better(distance a, distance b, bool for_white)
{
    return a.plies == b.plies ? a.is_exact && !b.is_exact : (a.plies < b.plies) == for_white;
}

static distance one_ply_more(distance after)
{
    return (distance){after.plies + (after.plies != DRAWN), after.is_exact};
}

static mntb_square square_of(proof_square square)
{
    return mntb_square_at(square.file, square.rank);
}

static distance with_white_to_move(theory *self, proof_position p)
{
    if (self->small.files && !self->failure.status) {
        clamped_position small = clamp_position(p, self->small.files, self->small.ranks);
        proof_position q = small.position;
        mntb_position position = mntb_krk_position(
            self->small, (mntb_krk){square_of(q.king), square_of(q.rook), square_of(q.black)},
            MNTB_WHITE);
        mntb_value value;
        if (mntb_probe(self->tablebase, &position, &value, &self->failure) == MNTB_OK &&
            (value.plies + 1) / 2 <= small.horizon)
            return (distance){value.plies, true};
    }
    return (distance){2 * promised_moves(&self->certificate.boards, p) - 1, false};
}

/* False if the step is not legal. */
static bool try_black_step(theory *self, proof_position *p, int direction, distance *found)
{
    p->black = step(p->black, direction);
    bool takes = same(p->black, p->rook);
    if (!on_board(p, p->black) || kings_touch(p) || (!takes && in_check(p)))
        return false;
    *found = takes ? (distance){DRAWN, true} : one_ply_more(with_white_to_move(self, *p));
    return true;
}

/* It may stop as soon as the distance is known to be `enough` or more. */
static distance with_black_to_move(theory *self, proof_position p, int32_t enough)
{
    distance longest = {0, true}, found;
    for (int direction = 0; direction < KING_DIRECTIONS && longest.plies < enough; direction++) {
        proof_position next = p;
        if (try_black_step(self, &next, direction, &found) && is_better(found, longest, false))
            longest = found;
    }
    return longest.plies || in_check(&p) ? longest : (distance){DRAWN, true};
}

/* ---- Moves ---- */

typedef struct option {
    mntb_move move;
    proof_position after;
    distance distance; /* it counts the move */
    size_t number;     /* in the order of finding */
    bool is_whites;
} option;

typedef struct move_search {
    theory *theory;
    proof_position position;
    bool is_whites;
    mntb_buffer *options; /* NULL if only the best is wanted */
    option best;
    size_t count;
} move_search;

static void add_option(move_search *search, proof_square from, proof_square to,
                       proof_position after, distance found)
{
    option added = {{.from = square_of(from), .to = square_of(to)},
                    after,
                    found,
                    search->count++,
                    search->is_whites};
    if (!added.number || is_better(found, search->best.distance, search->is_whites))
        search->best = added;
    if (search->options)
        mntb_buffer_append(search->options, &added, sizeof added);
}

static void add_white_move(move_search *search, proof_square from, proof_square to,
                           proof_position after)
{
    int32_t enough = search->options || !search->count ? DRAWN : search->best.distance.plies;
    add_option(search, from, to, after,
               one_ply_more(with_black_to_move(search->theory, after, enough)));
}

static bool is_near(int line, int lines, int king, int black, int reach)
{
    return smaller(smaller(line, lines - 1 - line), smaller(abs(line - king), abs(line - black))) <=
           reach;
}

/* Adds the moves to lines within `reach` of a king or an end, or else all the others. */
static void add_rook_moves(move_search *search, int reach, bool near)
{
    proof_position p = search->position;
    for (int direction = 0; direction < KING_DIRECTIONS; direction++) {
        proof_position next = p;
        while (is_straight(direction)) {
            proof_square to = next.rook = step(next.rook, direction);
            if (!on_board(&p, to) || same(to, p.king))
                break;
            if (near == (to.rank == p.rook.rank
                             ? is_near(to.file, p.files, p.king.file, p.black.file, reach)
                             : is_near(to.rank, p.ranks, p.king.rank, p.black.rank, reach)))
                add_white_move(search, p.rook, to, next);
        }
    }
}

/* Returns the position's own distance. The rook's far lines are as good as its last near ones, so
 * they are tried only if every move is wanted. */
static distance search_moves(move_search *search)
{
    proof_position p = search->position;
    for (int direction = 0; direction < KING_DIRECTIONS; direction++) {
        proof_position next = p;
        distance found;
        if (search->is_whites) {
            next.king = step(p.king, direction);
            if (on_board(&p, next.king) && !kings_touch(&next) && !same(next.king, p.rook))
                add_white_move(search, p.king, next.king, next);
        } else if (try_black_step(search->theory, &next, direction, &found)) {
            add_option(search, p.black, next.black, next, found);
        }
    }
    if (!search->is_whites)
        return search->count ? search->best.distance : with_black_to_move(search->theory, p, DRAWN);
    distance own = with_white_to_move(search->theory, p);
    int reach = larger(promise_reach(&search->theory->certificate.boards),
                       own.is_exact ? (own.plies + 1) / 2 + 2 : 0);
    add_rook_moves(search, reach, true);
    if (search->options)
        add_rook_moves(search, reach, false);
    int32_t plies = search->best.distance.plies;
    return (distance){plies, own.is_exact || plies == 1};
}

/* ---- Queries ---- */

static mntb_status begin_query(theory *self, const mntb_position *position, move_search *search,
                               mntb_error *error)
{
    if (!self->certificate.cells && proof_read(kept_certificate, kept_certificate_size,
                                               &self->certificate, &(proof_reason){""}))
        return mntb_no_memory(error, "the certificate for all boards");
    self->failure.status = MNTB_OK;
    self->small = theory_has_small_table(self->tablebase, position->board)
                      ? small_table(position->board).board
                      : (mntb_board){0};
    const mntb_piece *rook = position->pieces;
    while (rook->kind == MNTB_KING)
        rook++;
    proof_position p = {.files = position->board.files, .ranks = position->board.ranks};
    for (const mntb_piece *piece = position->pieces; piece < position->pieces + 3; piece++)
        *(piece == rook                   ? &p.rook
          : piece->colour == rook->colour ? &p.king
                                          : &p.black) =
            (proof_square){piece->square.file, piece->square.rank};
    *search = (move_search){self, p, .is_whites = position->side_to_move == rook->colour};
    return MNTB_OK;
}

static mntb_status end_query(const theory *self, bool lacked_memory, mntb_error *error)
{
    if (self->failure.status)
        return MNTB_FAIL(error, self->failure.status, "%s", self->failure.message);
    return lacked_memory ? mntb_no_memory(error, "the list of moves") : MNTB_OK;
}

/* Nothing restarts a count in this ending, so the DTZ is the distance to mate. */
static mntb_assessment assessment_of(const mntb_position *position, distance found, bool is_whites)
{
    const unsigned all = MNTB_KNOWN_OUTCOME | MNTB_KNOWN_PLIES | MNTB_KNOWN_DTZ;
    if (found.plies == DRAWN)
        return (mntb_assessment){{MNTB_DRAW, MNTB_SLICE_DRAW}, MNTB_RESULT_DRAW, 0, all};
    if (found.plies == 0)
        return (mntb_assessment){{MNTB_LOSS, 0}, MNTB_RESULT_LOSS, -1, all};
    mntb_outcome outcome = is_whites ? MNTB_WIN : MNTB_LOSS;
    mntb_assessment made = {{outcome, found.plies},
                            MNTB_RESULT_UNKNOWN,
                            0,
                            MNTB_KNOWN_OUTCOME |
                                (found.is_exact ? (unsigned)MNTB_KNOWN_PLIES : THEORY_KNOWN_BOUND)};
    if (mntb_rule_of(position).counting == MNTB_COUNT_OTHER)
        return made;
    if (found.plies <= mntb_plies_left(position))
        made.result = is_whites ? MNTB_RESULT_WIN : MNTB_RESULT_LOSS;
    else if (found.is_exact)
        made.result = is_whites ? MNTB_RESULT_CURSED_WIN : MNTB_RESULT_BLESSED_LOSS;
    if (found.is_exact) {
        made.dtz = outcome * found.plies;
        made.known = all;
    }
    return made;
}

static int better_first(const void *left, const void *right)
{
    const option *a = left, *b = right;
    int order = is_better(b->distance, a->distance, a->is_whites) -
                is_better(a->distance, b->distance, a->is_whites);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

mntb_status theory_assess(theory *self, const mntb_position *position, mntb_assessment *assessment,
                          mntb_buffer *moves, mntb_error *error)
{
    move_search search;
    mntb_status status = begin_query(self, position, &search, error);
    if (status != MNTB_OK)
        return status;
    mntb_buffer listed = {0};
    search.options = &listed;
    *assessment = assessment_of(position, search_moves(&search), search.is_whites);
    option *options = (option *)listed.bytes;
    size_t count = listed.failed ? 0 : search.count;
    if (count)
        qsort(options, count, sizeof *options, better_first);
    moves->size = 0;
    for (size_t i = 0; i < count; i++) {
        mntb_assessed_move move = {options[i].move,
                                   assessment_of(position, options[i].distance, search.is_whites)};
        mntb_buffer_append(moves, &move, sizeof move);
    }
    status = end_query(self, listed.failed || moves->failed, error);
    mntb_buffer_free(&listed);
    return status;
}

mntb_status theory_line(theory *self, const mntb_position *position, mntb_buffer *moves,
                        mntb_error *error)
{
    move_search search;
    mntb_status status = begin_query(self, position, &search, error);
    if (status != MNTB_OK)
        return status;
    moves->size = 0;
    for (int32_t before = DRAWN, plies; (plies = search_moves(&search).plies) != DRAWN && plies;
         before = plies) {
        if (plies >= before)
            return MNTB_FAIL(
                error, MNTB_CORRUPT_FILE,
                "the table for %dx%d is wrong: no move attains a distance that it holds",
                (int)self->small.files, (int)self->small.ranks);
        mntb_buffer_append(moves, &search.best.move, sizeof search.best.move);
        search = (move_search){self, search.best.after, .is_whites = !search.is_whites};
    }
    return end_query(self, moves->failed, error);
}

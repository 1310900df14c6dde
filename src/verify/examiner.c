#include "examiner.h"

#include "rules.h"

#include <string.h>

enum {
    WINDOW_RANKS = 3
};

bool verify_examiner_start(examiner *self, mntb_tablebase *tablebase, mntb_board board,
                           int32_t histogram_length)
{
    int files = board.files < PATCH_MAX_FILES + 2 ? board.files : PATCH_MAX_FILES + 2;
    size_t slice_size = (size_t)area_of(board) * sizeof(int32_t);
    *self = (examiner){.tablebase = tablebase,
                       .board = board,
                       .window = calloc((size_t)files * WINDOW_RANKS, slice_size),
                       .window_files = files,
                       .stored = malloc(slice_size),
                       .derived = malloc(slice_size),
                       .replies = calloc(MAX_KING_MOVES, slice_size)};
    return verify_census_start(&self->counts, histogram_length) && self->window && self->stored &&
           self->derived && self->replies;
}

void verify_examiner_free(examiner *self)
{
    free(self->window);
    free(self->stored);
    free(self->derived);
    free(self->replies);
    verify_census_free(&self->counts);
}

/* ---- Faults ---- */

/* Wrong marks come first, since the other tests lean on them, and then the least distance. */
static int64_t depth_of(const verify_fault *fault)
{
    if (fault->stored < DRAW || fault->derived == ILLEGAL)
        return -1;
    uint32_t stored = (uint32_t)fault->stored, derived = (uint32_t)fault->derived;
    return stored < derived ? stored : derived;
}

static int64_t order_of(mntb_square square)
{
    return (int64_t)square.rank * MNTB_MAX_SIDE + square.file;
}

static bool comes_before(const verify_fault *a, const verify_fault *b)
{
    int64_t differences[] = {depth_of(a) - depth_of(b), a->side_to_move - b->side_to_move,
                             order_of(a->black_king) - order_of(b->black_king),
                             order_of(a->white_king) - order_of(b->white_king),
                             order_of(a->rook) - order_of(b->rook)};
    for (size_t i = 0; i < sizeof differences / sizeof *differences; i++)
        if (differences[i])
            return differences[i] < 0;
    return false;
}

void verify_add_faults(verify_report *total, const verify_report *part)
{
    if (part->faults && (!total->faults || comes_before(&part->first, &total->first)))
        total->first = part->first;
    total->faults += part->faults;
}

static void compare(examiner *self, kings pair, int side_to_move, const int32_t *stored)
{
    int area = area_of(self->board);
    verify_census_count(&self->counts, self->board, pair, side_to_move, stored);
    if (memcmp(stored, self->derived, (size_t)area * sizeof *stored) == 0)
        return;
    for (int rook = 0; rook < area; rook++)
        if (stored[rook] != self->derived[rook]) {
            verify_fault fault = {pair.white,   square_of(self->board, rook),
                                  pair.black,   side_to_move,
                                  stored[rook], self->derived[rook]};
            verify_add_faults(&self->found, &(verify_report){.faults = 1, .first = fault});
        }
}

/* ---- Reading ---- */

static mntb_status read_slice(const examiner *self, kings pair, int side_to_move, int32_t *slice,
                              mntb_error *error)
{
    mntb_position position = position_of(self->board, pair, square_at(0, 0), side_to_move);
    return mntb_probe_slice(self->tablebase, &position, 1, slice, (size_t)area_of(self->board),
                            error);
}

static int32_t *window_slice(const examiner *self, mntb_square white_king)
{
    int slot =
        white_king.rank % WINDOW_RANKS * self->window_files + white_king.file % self->window_files;
    return self->window + (size_t)slot * (size_t)area_of(self->board);
}

static bool is_legal(const examiner *self, kings pair)
{
    return is_on(self->board, pair.white) && are_apart(pair.white, pair.black);
}

static mntb_status fill_window_rank(examiner *self, patch where, int rank, mntb_error *error)
{
    mntb_status status = MNTB_OK;
    for (int i = -1; i <= where.files && status == MNTB_OK; i++) {
        kings pair = {square_at(where.corner.file + i, rank), where.black_king};
        if (is_legal(self, pair))
            status = read_slice(self, pair, MNTB_BLACK, window_slice(self, pair.white), error);
    }
    return status;
}

/* ---- Examining ---- */

static mntb_status examine_white(examiner *self, kings pair, mntb_error *error)
{
    mntb_status status = read_slice(self, pair, MNTB_WHITE, self->stored, error);
    if (status != MNTB_OK)
        return status;
    king_moves moves = verify_king_moves(self->board, pair.white, pair.black);
    for (int move = 0; move < moves.count; move++)
        moves.after[move] = window_slice(self, moves.to[move]);
    verify_derive_white(self->board, pair, &moves, window_slice(self, pair.white), self->derived);
    compare(self, pair, MNTB_WHITE, self->stored);
    return MNTB_OK;
}

static mntb_status examine_black(examiner *self, kings pair, mntb_error *error)
{
    king_moves moves = verify_king_moves(self->board, pair.black, pair.white);
    for (int move = 0; move < moves.count; move++) {
        int32_t *slice = self->replies + (size_t)move * (size_t)area_of(self->board);
        kings next = {pair.white, moves.to[move]};
        mntb_status status = read_slice(self, next, MNTB_WHITE, slice, error);
        if (status != MNTB_OK)
            return status;
        moves.after[move] = slice;
    }
    verify_derive_black(self->board, pair, &moves, self->derived);
    compare(self, pair, MNTB_BLACK, window_slice(self, pair.white));
    return MNTB_OK;
}

static mntb_status examine_rank(examiner *self, patch where, int rank, mntb_error *error)
{
    mntb_status status = MNTB_OK;
    for (int i = 0; i < where.files && status == MNTB_OK; i++) {
        kings pair = {square_at(where.corner.file + i, rank), where.black_king};
        if (!is_legal(self, pair))
            continue;
        status = examine_white(self, pair, error);
        if (status == MNTB_OK)
            status = examine_black(self, pair, error);
    }
    return status;
}

mntb_status verify_examine(examiner *self, patch where, mntb_error *error)
{
    int first = where.corner.rank;
    mntb_status status = MNTB_OK;
    for (int rank = first - 1; rank <= first + where.ranks && status == MNTB_OK; rank++) {
        status = fill_window_rank(self, where, rank, error);
        if (status == MNTB_OK && rank > first)
            status = examine_rank(self, where, rank - 1, error);
    }
    return status;
}

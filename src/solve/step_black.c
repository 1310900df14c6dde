/* Black's half of a step: he is lost wherever each of his king's steps is won for White. */
#include "solve/axis.h"
#include "solve/workspace.h"

/* The spare sets after one for each step. */
enum {
    WHOLE_BOARD = MNTB_KING_STEPS,
    FIRST_SCRATCH,
    SECOND_SCRATCH,
    THIRD_SCRATCH
};

typedef struct black_step {
    workspace *work;
    const plane_view *views;
    mntb_square king;
    unsigned off_board; /* a bit for each step */
    bool on_axis;
    level_counts *counts;
    const rook_set *absent[2][MNTB_KING_STEPS]; /* by step: untouched, and complete */
} black_step;

static inline pair_cell *list_pair(workspace *work, mntb_square white_king)
{
    uint32_t number = king_number(work->stride, white_king);
    bitmap_set(work->listed, number);
    work->cells[number].note.white_king = white_king;
    return &work->cells[number];
}

/* The rook alone mates only on a single file. Elsewhere White's king must be two steps away. */
static void list_possible_mates(const black_step *step)
{
    mntb_board board = step->work->shape->board;
    int reach = board.files == 1 ? board.ranks : 2;
    for (int rank = step->king.rank - reach; rank <= step->king.rank + reach; rank++)
        for (int file = step->king.file - 2; file <= step->king.file + 2; file++) {
            mntb_square white_king = mntb_square_at(file, rank < board.ranks ? rank : -1);
            if (mntb_on_board(board, white_king))
                list_pair(step->work, white_king)->step_changed = true;
        }
}

static void list_front(workspace *work, const front *open, int direction)
{
    for (size_t at = 0, size = open->size; at < size;) {
        const rook_set *set = set_at(open, at);
        pair_cell *cell = list_pair(work, set->white_king);
        cell->step_sets[direction] = set->complete ? 0 : (uint32_t)at + 1;
        cell->note.complete_steps |= (uint16_t)(set->complete << direction);
        cell->step_changed |= set->changed;
        at += set->bytes;
    }
}

static bool is_near(king_pair kings)
{
    return abs(kings.white.file - kings.black.file) <= 2 &&
           abs(kings.white.rank - kings.black.rank) <= 2;
}

static unsigned forbidden_steps(const black_step *step, king_pair kings)
{
    unsigned forbidden = step->off_board;
    for (int i = 0; is_near(kings) && i < MNTB_KING_STEPS; i++)
        forbidden |= (unsigned)mntb_touch(mntb_king_step(kings.black, i), kings.white) << i;
    return forbidden;
}

/* White's king forbids some steps, and shields others from part of the usual checks. */
static void allow_for_white_king(const black_step *step, king_pair kings, unsigned forbidden,
                                 const rook_set **won)
{
    workspace *work = step->work;
    for (int i = 0; i < MNTB_KING_STEPS; i++) {
        mntb_square to = mntb_king_step(kings.black, i);
        if (forbidden >> i & 1) {
            won[i] = work->spare[WHOLE_BOARD];
        } else if (won[i] == step->absent[0][i] &&
                   (to.file == kings.white.file || to.rank == kings.white.rank)) {
            work->kernel->checks(work->shape, (king_pair){kings.white, to}, work->spare[i]);
            won[i] = work->spare[i];
        }
    }
}

static void intersect_two(const workspace *work, king_pair kings, const rook_set *a,
                          const rook_set *b, rook_set *out)
{
    const rook_set *sets[MNTB_KING_STEPS] = {a, a, a, a, b, b, b, b};
    work->kernel->intersect(work->shape, kings, sets, out);
}

/* Stalemate: no step is free of check, and there is no check. */
static void intersect_without_stalemates(const black_step *step, king_pair kings,
                                         unsigned forbidden, const rook_set **won, rook_set *lost)
{
    workspace *work = step->work;
    rook_set *beaten = work->spare[FIRST_SCRATCH], *stuck = work->spare[SECOND_SCRATCH],
             *scratch = work->spare[THIRD_SCRATCH];
    work->kernel->intersect(work->shape, kings, won, beaten);

    for (int i = 0; i < MNTB_KING_STEPS; i++)
        won[i] = step->absent[0][i];
    allow_for_white_king(step, kings, forbidden, won);
    work->kernel->intersect(work->shape, kings, won, stuck);

    work->kernel->checks(work->shape, kings, lost);
    work->kernel->complement(work->shape, kings, lost, scratch);
    intersect_two(work, kings, stuck, scratch, lost);
    work->kernel->complement(work->shape, kings, lost, scratch);
    intersect_two(work, kings, beaten, scratch, lost);
}

static void find_lost(const black_step *step, const pair_cell *cell, king_pair kings,
                      unsigned forbidden, rook_set *lost)
{
    const rook_set *won[MNTB_KING_STEPS];
#pragma GCC unroll 8
    for (int i = 0; i < MNTB_KING_STEPS; i++) {
        const rook_set *absent = step->absent[cell->note.complete_steps >> i & 1][i];
        uint32_t place = cell->step_sets[i];
        won[i] = place ? set_at(step->views[i].open, place - 1) : absent;
    }
    if (is_near(kings) || abs(kings.white.file - kings.black.file) <= 1 ||
        abs(kings.white.rank - kings.black.rank) <= 1)
        allow_for_white_king(step, kings, forbidden, won);
    if (step->off_board && is_near(kings))
        intersect_without_stalemates(step, kings, forbidden, won, lost);
    else
        step->work->kernel->intersect(step->work->shape, kings, won, lost);
}

static void wake_around(workspace *work, uint32_t number)
{
    for (int rank = -1; rank <= 1; rank++) {
        uint32_t first = number + (uint32_t)(rank * work->stride) - 1;
        work->woken[first / 64] |= UINT64_C(7) << first % 64;
        if (first % 64 > 61)
            work->woken[first / 64 + 1] |= UINT64_C(7) >> (64 - first % 64);
    }
}

/* Lost sets only grow, so the count tells whether one has changed. */
static bool update_pair(const black_step *step, uint32_t number, king_pair kings,
                        unsigned forbidden)
{
    workspace *work = step->work;
    lost_note *note = &work->cells[number].note;
    rook_set *lost = set_list_reserve(&work->lost, work->shape);
    if (!lost)
        return false;
    find_lost(step, &work->cells[number], kings, forbidden, lost);
    if (lost->count == note->count)
        return true;

    step->counts->positions[MNTB_BLACK] += lost->count - note->count;
    note->count = lost->count;
    if (step->on_axis) {
        uint32_t on_axis = axis_count(work->shape, kings, lost);
        step->counts->on_axis[MNTB_BLACK] += on_axis - note->on_axis;
        note->on_axis = (uint16_t)on_axis;
    }
    work->lost_at[number] = (uint32_t)work->lost.size;
    work->lost.size += lost->bytes;
    wake_around(work, number);
    return true;
}

static bool visit_pair(const black_step *step, uint32_t number)
{
    workspace *work = step->work;
    pair_cell *cell = &work->cells[number];
    king_pair kings = {cell->note.white_king, step->king};
    if (!mntb_touch(kings.white, kings.black)) {
        unsigned forbidden = forbidden_steps(step, kings);
        if (cell->step_changed && !update_pair(step, number, kings, forbidden))
            return false;
        lost_note *kept = mntb_buffer_reserve(&work->notes, sizeof *kept);
        if (!kept)
            return false;
        *kept = cell->note;
        bool may_grow = (kept->complete_steps | forbidden) != (1U << MNTB_KING_STEPS) - 1;
        work->notes.size += (may_grow && (kept->count || kept->complete_steps)) * sizeof *kept;
    }
    *cell = (pair_cell){0};
    return true;
}

static void look_around(black_step *step)
{
    workspace *work = step->work;
    for (int i = 0; i < MNTB_KING_STEPS; i++) {
        const plane_view *view = &step->views[i];
        step->off_board |= (unsigned)!view->open << i;
        step->absent[0][i] = view->open ? view->untouched : work->spare[WHOLE_BOARD];
        step->absent[1][i] = view->complete;
        if (view->open)
            list_front(work, view->open, i);
    }
    work->kernel->complement(work->shape, (king_pair){step->king, step->king},
                             set_at(&work->lost, 0), work->spare[WHOLE_BOARD]);
}

bool step_black(king_plane *self, workspace *work, int level,
                const plane_view steps[MNTB_KING_STEPS], level_counts *counts)
{
    bool on_axis = work->receive && axis_may_cross(work->shape->board, self->black_king);
    black_step step = {.work = work,
                       .views = steps,
                       .king = self->black_king,
                       .on_axis = on_axis,
                       .counts = counts};
    const lost_note *notes = (const lost_note *)self->notes.bytes;
    for (size_t i = 0; i < self->notes.size / sizeof *notes; i++)
        list_pair(work, notes[i].white_king)->note = notes[i];
    look_around(&step);
    if (level == 0 && step.off_board)
        list_possible_mates(&step);

    work->notes.size = 0;
    for (int word = 0; word < work->bitmap_words; word++) {
        for (uint64_t left = work->listed[word]; left; left &= left - 1)
            if (!visit_pair(&step, (uint32_t)(64 * word + __builtin_ctzll(left))))
                return false;
        work->listed[word] = 0;
    }
    return keep_copy(&self->notes, &work->notes);
}

#include "solve/krk/black_half.h"

#include "solve/krk/axis.h"

/* The spare sets after one for each step. */
enum {
    WHOLE_BOARD = MNTB_KING_STEPS,
    FIRST_SCRATCH,
    SECOND_SCRATCH,
    THIRD_SCRATCH
};

static void list_frontier(workspace *work, const frontier *open, size_t direction)
{
    pair_inputs *inputs = work->inputs;
    mark_set listed = work->listed;
    frontier_index index = frontier_index_of(open);
#pragma GCC unroll 2
    for (; index.next != index.end; index.next++) {
        size_t king = index.next->king;
        uint32_t place = index.next->place;
        inputs[king].offsets[direction] = place & ~(uint32_t)PAIR_FLAGS;
        inputs[king].flags.of[direction] = place & PAIR_FLAGS;
        mark(listed, king);
    }
}

static void list_notes(workspace *work, const slab_piece *notes)
{
    pair_inputs *inputs = work->inputs;
    mark_set listed = work->listed;
    const lost_note *note = (const lost_note *)notes->bytes;
    for (size_t left = notes->size / sizeof *note; left; left--, note++) {
        size_t king = note->king;
        memcpy(&inputs[king].flags, note->complete_steps, sizeof note->complete_steps);
        inputs[king].count = note->count;
        inputs[king].on_axis = note->on_axis;
        mark(listed, king);
    }
}

/* The checkmates on a board of one file, with White's king on the side of Black's that has `ahead`
 * squares, and `behind` on the other. Every check is mate unless the rook can be taken: it gives
 * check from behind, or from between the kings, where White's protects it if he is two steps away.
 */
static uint64_t mates_on_one_side(uint64_t ahead, uint64_t behind)
{
    if (ahead < 2)
        return 0;
    uint64_t kings = ahead - 1;
    return kings * (behind ? behind - 1 : 0) + kings * (kings - 1) / 2 + 1;
}

/* On one file the rook cannot get past its king to give check, so White never wins. The mates that
 * are already on the board need only be counted. All lie on the file, which is an axis. */
static void count_mates_on_one_file(mntb_board board, mntb_square black_king, level_counts *counts)
{
    uint64_t below = (uint64_t)black_king.rank, above = (uint64_t)board.ranks - 1 - below;
    uint64_t mates = mates_on_one_side(above, below) + mates_on_one_side(below, above);
    counts->positions[MNTB_BLACK] += mates;
    counts->on_axis[MNTB_BLACK] += mates;
}

/* On two files or more, a mate needs White's king within two steps of Black's. */
static void list_possible_mates(workspace *work, mntb_square black_king)
{
    mntb_board board = work->shape->board;
    for (int rank = black_king.rank - 2; rank <= black_king.rank + 2; rank++)
        for (int file = black_king.file - 2; file <= black_king.file + 2; file++)
            if (file >= 0 && file < board.files && rank >= 0 && rank < board.ranks) {
                uint32_t number = king_number(work->stride, mntb_square_at(file, rank));
                mark(work->listed, number);
                work->inputs[number].flags.of[0] = PAIR_CHANGED;
            }
}

uint64_t allowed_steps(const black_half *half, mntb_square white_king)
{
    step_bytes allowed = half->on_board;
    for (int i = 0; i < MNTB_KING_STEPS; i++)
        allowed.of[i] &= !mntb_touch(mntb_king_step(half->black_king, i), white_king);
    return allowed.all;
}

/* White's king forbids some steps, and shields others from part of the usual checks. */
static void allow_for_white_king(workspace *work, king_pair kings, step_bytes allowed,
                                 step_bytes shielded, const rook_set **won)
{
    for (int i = 0; i < MNTB_KING_STEPS; i++) {
        if (!allowed.of[i]) {
            won[i] = work->spare[WHOLE_BOARD];
        } else if (shielded.of[i]) {
            king_pair after = {kings.white, mntb_king_step(kings.black, i)};
            work->kernel->checks(work->shape, after, work->spare[i]);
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
static void intersect_without_stalemates(workspace *work, king_pair kings, step_bytes allowed,
                                         const rook_set **won, rook_set *lost)
{
    rook_set *beaten = work->spare[FIRST_SCRATCH], *stuck = work->spare[SECOND_SCRATCH],
             *scratch = work->spare[THIRD_SCRATCH];
    work->kernel->intersect(work->shape, kings, won, beaten);
    allow_for_white_king(work, kings, allowed, allowed, won);
    work->kernel->intersect(work->shape, kings, won, stuck);

    work->kernel->checks(work->shape, kings, lost);
    work->kernel->complement(work->shape, kings, lost, scratch);
    intersect_two(work, kings, stuck, scratch, lost);
    work->kernel->complement(work->shape, kings, lost, scratch);
    intersect_two(work, kings, beaten, scratch, lost);
}

void find_lost_with_care(const black_half *half, uint32_t number, uint64_t allowed, rook_set *lost)
{
    workspace *work = half->work;
    king_pair kings = {king_square(work, number), half->black_king};
    const rook_set *won[MNTB_KING_STEPS];
    find_steps_sets(half, &work->inputs[number], won);
    uint64_t shielded =
        untouched_steps(allowed, work->inputs[number].flags.all) & steps_in_line_with(kings);
    /* From afar he hides the same squares from all of them, so one set without those is enough. */
    if (!are_near(kings))
        shielded &= -shielded;
    if (shielded || allowed != half->on_board.all)
        allow_for_white_king(work, kings, (step_bytes){.all = allowed},
                             (step_bytes){.all = shielded}, won);
    if (are_near(kings) && half->on_board.all != EVERY_STEP)
        intersect_without_stalemates(work, kings, (step_bytes){.all = allowed}, won, lost);
    else
        work->kernel->intersect(work->shape, kings, won, lost);
}

uint32_t count_lost_on_axis(const black_half *half, uint32_t number, const rook_set *lost)
{
    const workspace *work = half->work;
    uint32_t count = axis_count(work->shape, work->kernel,
                                (king_pair){king_square(work, number), half->black_king}, lost);
    half->counts->on_axis[MNTB_BLACK] += count - work->inputs[number].on_axis;
    return count;
}

static void look_around(black_half *half, const plane_view views[MNTB_KING_STEPS])
{
    workspace *work = half->work;
    half->all_but_captures = (uint32_t)mntb_area(work->shape->board) - 2;
    for (size_t i = 0; i < MNTB_KING_STEPS; i++) {
        const uint8_t **sets = half->sets[i];
        half->on_board.of[i] = views[i].open != NULL;
        sets[0] = sets[PAIR_CHANGED] =
            (const uint8_t *)(views[i].open ? views[i].untouched : work->spare[WHOLE_BOARD]);
        if (!views[i].open)
            continue;
        sets[PAIR_COMPLETE] = sets[PAIR_COMPLETE | PAIR_CHANGED] =
            (const uint8_t *)views[i].complete;
        sets[PAIR_OPEN] = sets[PAIR_OPEN | PAIR_CHANGED] = views[i].open->bytes;
        half->all_but_captures--;
        list_frontier(work, views[i].open, i);
    }
    king_pair alone = {half->black_king, half->black_king};
    work->kernel->complement(work->shape, alone, set_at(&work->lost, 0), work->spare[WHOLE_BOARD]);
}

bool find_losses(king_plane *self, workspace *work, int level,
                 const plane_view steps[MNTB_KING_STEPS], level_counts *counts)
{
    if (work->shape->board.files == 1) {
        count_mates_on_one_file(work->shape->board, self->black_king, counts);
        return true;
    }
    black_half half; /* not cleared: that would cost more than a plane with few pairs */
    uint32_t reach = 2 * (uint32_t)work->stride + 2;
    half.self = self;
    half.work = work;
    half.black_king = self->black_king;
    half.on_axis = work->writer && axis_may_cross(work->shape->board, self->black_king);
    half.first_near = king_number(work->stride, self->black_king) - reach;
    half.near_span = 2 * reach;
    half.counts = counts;
    list_notes(work, &self->notes);
    look_around(&half, steps);
    if (level == 0 && half.on_board.all != EVERY_STEP)
        list_possible_mates(work, self->black_king);
    work->notes.size = 0;
    return work->kernel->visit_black_pairs(&half) &&
           slabs_keep(work->slabs, &self->notes, work->notes.bytes, work->notes.size);
}

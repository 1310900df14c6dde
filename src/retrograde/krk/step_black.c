/* Black's half of a step: he is lost wherever each of his king's steps is won for White. */
#include "retrograde/krk/axis.h"
#include "retrograde/krk/workspace.h"

/* The spare sets after one for each step. */
enum {
    WHOLE_BOARD = MNTB_KING_STEPS,
    FIRST_SCRATCH,
    SECOND_SCRATCH,
    THIRD_SCRATCH
};

static const uint64_t EVERY_STEP = 0x0101010101010101;

/* Black's steps to the file on his left, his own, the next, and any other; and likewise by rank. */
static const step_bytes STEPS_TO_FILE[4] = {
    {{1, 0, 0, 1, 0, 1, 0, 0}}, {{0, 1, 0, 0, 0, 0, 1, 0}}, {{0, 0, 1, 0, 1, 0, 0, 1}}};
static const step_bytes STEPS_TO_RANK[4] = {
    {{1, 1, 1, 0, 0, 0, 0, 0}}, {{0, 0, 0, 1, 1, 0, 0, 0}}, {{0, 0, 0, 0, 0, 1, 1, 1}}};

typedef struct black_step {
    const king_plane *self;
    workspace *work;
    step_bytes off_board;
    bool on_axis;
    level_counts *counts;
    const uint8_t *sets[MNTB_KING_STEPS][4]; /* by flags: untouched, complete, the frontier */
} black_step;

typedef struct pair_state {
    king_pair kings;
    bool near;          /* the kings are two steps apart */
    step_bytes flags;   /* of each step's pair */
    step_bytes allowed; /* on the board, and away from White's king */
} pair_state;

static void list_frontier(workspace *work, const frontier *open, int step)
{
    pair_cell *cells = work->cells;
    uint64_t *listed = work->listed;
    for (frontier_index index = frontier_index_of(open); index.next != index.end; index.next++) {
        frontier_entry entry = *index.next;
        bitmap_set(listed, entry.king);
        cells[entry.king].offsets[step] = entry.place & ~(uint32_t)PAIR_FLAGS;
        cells[entry.king].flags.of[step] = entry.place & PAIR_FLAGS;
    }
}

static void list_notes(workspace *work, const mntb_buffer *notes)
{
    for (size_t at = 0; at < notes->size; at += sizeof(lost_note)) {
        const lost_note *note = (const lost_note *)(notes->bytes + at);
        pair_cell *cell = &work->cells[note->king];
        bitmap_set(work->listed, note->king);
        memcpy(&cell->flags, note->complete_steps, sizeof cell->flags);
        cell->count = note->count;
        cell->on_axis = note->on_axis;
    }
}

/* The rook alone mates only on a single file. Elsewhere White's king must be two steps away. */
static void list_possible_mates(workspace *work, mntb_square black_king)
{
    mntb_board board = work->shape->board;
    int reach = board.files == 1 ? board.ranks : 2;
    for (int rank = black_king.rank - reach; rank <= black_king.rank + reach; rank++)
        for (int file = black_king.file - 2; file <= black_king.file + 2; file++)
            if (file >= 0 && file < board.files && rank >= 0 && rank < board.ranks) {
                uint32_t number = king_number(work->stride, mntb_square_at(file, rank));
                bitmap_set(work->listed, number);
                work->cells[number].flags.of[0] = PAIR_CHANGED;
            }
}

static uint64_t untouched_steps(const pair_state *pair)
{
    return pair->allowed.all & ~(pair->flags.all | pair->flags.all / PAIR_OPEN);
}

/* Only a check stops a step to an untouched pair. Away from White's king, one rook checks on all
 * such steps, and is not taken, only if they lie on one line. */
static bool may_be_lost(const pair_state *pair)
{
    uint64_t untouched = untouched_steps(pair);
    bool on_one_line = pair->near;
    for (int line = 0; line < 3; line++)
        on_one_line |=
            !(untouched & ~STEPS_TO_FILE[line].all) | !(untouched & ~STEPS_TO_RANK[line].all);
    return on_one_line;
}

static uint64_t steps_in_line_with(king_pair kings)
{
    unsigned file = (unsigned)(kings.white.file - kings.black.file + 1);
    unsigned rank = (unsigned)(kings.white.rank - kings.black.rank + 1);
    return STEPS_TO_FILE[file < 3 ? file : 3].all | STEPS_TO_RANK[rank < 3 ? rank : 3].all;
}

/* White's king forbids some steps, and shields others from part of the usual checks. */
static void allow_for_white_king(workspace *work, const pair_state *pair, step_bytes shielded,
                                 const rook_set **won)
{
    for (int i = 0; i < MNTB_KING_STEPS; i++) {
        if (!pair->allowed.of[i]) {
            won[i] = work->spare[WHOLE_BOARD];
        } else if (shielded.of[i]) {
            king_pair after = {pair->kings.white, mntb_king_step(pair->kings.black, i)};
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
static void intersect_without_stalemates(workspace *work, const pair_state *pair,
                                         const rook_set **won, rook_set *lost)
{
    king_pair kings = pair->kings;
    rook_set *beaten = work->spare[FIRST_SCRATCH], *stuck = work->spare[SECOND_SCRATCH],
             *scratch = work->spare[THIRD_SCRATCH];
    work->kernel->intersect(work->shape, kings, won, beaten);
    allow_for_white_king(work, pair, pair->allowed, won);
    work->kernel->intersect(work->shape, kings, won, stuck);

    work->kernel->checks(work->shape, kings, lost);
    work->kernel->complement(work->shape, kings, lost, scratch);
    intersect_two(work, kings, stuck, scratch, lost);
    work->kernel->complement(work->shape, kings, lost, scratch);
    intersect_two(work, kings, beaten, scratch, lost);
}

/* Eight frontiers are more streams than a processor follows well. Each is read from start to end,
 * so the next pairs' sets lie just ahead. */
static void prefetch_next_sets(const rook_set *const *sets)
{
#pragma GCC unroll 8
    for (int i = 0; i < MNTB_KING_STEPS; i++)
#pragma GCC unroll 4
        for (uintptr_t line = 6; line < 10; line++)
            __builtin_prefetch((const uint8_t *)sets[i] + 64 * line);
}

static void find_lost(const black_step *step, const pair_state *pair, const pair_cell *cell,
                      rook_set *lost)
{
    const rook_set *won[MNTB_KING_STEPS];
#pragma GCC unroll 8
    for (int i = 0; i < MNTB_KING_STEPS; i++)
        won[i] = (const rook_set *)(step->sets[i][pair->flags.of[i] % 4] + cell->offsets[i]);
    if (!step->work->shape->dense) /* small boards stay in the cache */
        prefetch_next_sets(won);
    step_bytes shielded = {.all = untouched_steps(pair) & steps_in_line_with(pair->kings)};
    if (pair->near || shielded.all)
        allow_for_white_king(step->work, pair, shielded, won);
    if (pair->near && step->off_board.all)
        intersect_without_stalemates(step->work, pair, won, lost);
    else
        step->work->kernel->intersect(step->work->shape, pair->kings, won, lost);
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

/* Without a table to count for, a loss matters only beside a pair that it can still help. */
static bool is_wanted(const black_step *step, uint32_t number)
{
    if (step->work->writer)
        return true;
    uint64_t settled = 7;
    for (int rank = -1; rank <= 1; rank++) {
        uint32_t first = number + (uint32_t)(rank * step->work->stride) - 1;
        const uint64_t *words = &step->self->settled[first / 64];
        settled &= words[0] >> first % 64 | words[first % 64 > 61] << 1 << (63 - first % 64);
    }
    return settled != 7;
}

/* Lost sets only grow, so the count tells whether one has changed. */
static bool update_pair(const black_step *step, const pair_state *pair, lost_note *note)
{
    workspace *work = step->work;
    rook_set *lost = set_list_reserve(&work->lost, work->shape);
    if (!lost)
        return false;
    find_lost(step, pair, &work->cells[note->king], lost);
    if (lost->count == note->count)
        return true;

    step->counts->positions[MNTB_BLACK] += lost->count - note->count;
    note->count = lost->count;
    if (step->on_axis) {
        uint32_t on_axis = axis_count(work->shape, pair->kings, lost);
        step->counts->on_axis[MNTB_BLACK] += on_axis - note->on_axis;
        note->on_axis = on_axis;
    }
    work->lost_at[note->king] = (uint32_t)work->lost.size;
    work->lost.size += lost->bytes;
    wake_around(work, note->king);
    return true;
}

static bool visit_pair(const black_step *step, uint32_t number)
{
    workspace *work = step->work;
    const pair_cell *cell = &work->cells[number];
    lost_note note = {number, cell->count, cell->on_axis, {0}};
    pair_state pair = {.kings = {king_square(work, number), step->self->black_king},
                       .flags = cell->flags,
                       .allowed.all = EVERY_STEP ^ step->off_board.all};
    pair.near = (abs(pair.kings.white.file - pair.kings.black.file) <= 2) &
                (abs(pair.kings.white.rank - pair.kings.black.rank) <= 2);
    if (pair.near) {
        if (mntb_touch(pair.kings.white, pair.kings.black))
            return true;
        for (int i = 0; i < MNTB_KING_STEPS; i++)
            pair.allowed.of[i] &=
                !mntb_touch(mntb_king_step(pair.kings.black, i), pair.kings.white);
    }
    if (pair.flags.all & EVERY_STEP * PAIR_CHANGED && may_be_lost(&pair) &&
        !update_pair(step, &pair, &note))
        return false;

    lost_note *kept = mntb_buffer_reserve(&work->notes, sizeof *kept);
    if (!kept)
        return false;
    uint64_t complete = pair.flags.all & EVERY_STEP * PAIR_COMPLETE;
    memcpy(note.complete_steps, &complete, sizeof complete);
    *kept = note;
    bool may_grow = pair.allowed.all & ~complete, has_news = note.count | complete;
    work->notes.size += (size_t)(may_grow & has_news) * sizeof *kept;
    return true;
}

static void look_around(black_step *step, const plane_view views[MNTB_KING_STEPS])
{
    workspace *work = step->work;
    for (int i = 0; i < MNTB_KING_STEPS; i++) {
        step->off_board.of[i] = !views[i].open;
        step->sets[i][0] = (const uint8_t *)work->spare[WHOLE_BOARD];
        if (!views[i].open)
            continue;
        step->sets[i][0] = (const uint8_t *)views[i].untouched;
        step->sets[i][PAIR_COMPLETE] = (const uint8_t *)views[i].complete;
        step->sets[i][PAIR_OPEN] = views[i].open->bytes;
        list_frontier(work, views[i].open, i);
    }
    king_pair alone = {step->self->black_king, step->self->black_king};
    work->kernel->complement(work->shape, alone, set_at(&work->lost, 0), work->spare[WHOLE_BOARD]);
}

bool step_black(king_plane *self, workspace *work, int level,
                const plane_view steps[MNTB_KING_STEPS], level_counts *counts)
{
    bool on_axis = work->writer && axis_may_cross(work->shape->board, self->black_king);
    black_step step = {.self = self, .work = work, .on_axis = on_axis, .counts = counts};
    list_notes(work, &self->notes);
    look_around(&step, steps);
    if (level == 0 && step.off_board.all)
        list_possible_mates(work, self->black_king);

    work->notes.size = 0;
    for (int word = 0; word < work->bitmap_words; word++) {
        if (!work->listed[word])
            continue;
        for (uint64_t left = work->listed[word]; left; left &= left - 1) {
            uint32_t number = (uint32_t)(64 * word + __builtin_ctzll(left));
            if (is_wanted(&step, number) && !visit_pair(&step, number))
                return false;
            work->cells[number] = (pair_cell){0};
        }
        work->listed[word] = 0;
    }
    /* On one file the rook can never get past its king to give check, so no level follows. */
    return work->shape->board.files == 1 || keep_copy(&self->notes, &work->notes);
}

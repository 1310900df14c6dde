/* Every kernel against square-by-square arithmetic, on random sets far more ragged than real ones,
 * and on every size of lane. */
#include "solve/kernel_choice.h"
#include "solve/krk/history.h"
#include "solve/krk/rows.h"
#include "support/random_krk.h"
#include "table/codec/krk/grid.h"

#include <criterion/criterion.h>

enum {
    INPUTS = UNITED_SETS,
    ROUNDS = 6
};

static const mntb_board BOARDS[] = {
    {1, 9},   {3, 2100}, {8, 8},     {5, 5},     {3, 100},   {11, 11},   {16, 16},
    {13, 20}, {13, 40},  {23, 23},   {27, 27},   {32, 32},   {33, 33},   {7, 60},
    {9, 60},  {64, 300}, {127, 127}, {100, 200}, {130, 130}, {260, 260}, {513, 520}};

typedef struct trial {
    set_shape shape;
    const char *kernel_name;
    const solve_kernel *kernel;
    uint32_t random;
    king_pair kings;
    int32_t area;
    set_list room;
    rook_set *inputs[INPUTS], *out, *scratch;
    rook_rows rows, spare;
    uint16_t *stage_room;
    bool *squares[INPUTS], *expected;
} trial;

static int below(trial *t, int limit)
{
    return (int)random_below(&t->random, (uint32_t)limit);
}

static bool holds_king(const trial *t, mntb_square square)
{
    return mntb_same_square(square, t->kings.white) || mntb_same_square(square, t->kings.black);
}

/* A few rectangles, single squares and stripes, on an empty or a full board. */
static void scribble(trial *t, bool *squares, bool full)
{
    mntb_board board = t->shape.board;
    memset(squares, full, (size_t)t->area);
    for (int strokes = below(t, 7); strokes; strokes--) {
        int file = below(t, board.files), rank = below(t, board.ranks), step = 1 + below(t, 2);
        int files = below(t, 2) ? 1 : board.files, ranks = below(t, 2) ? 1 : below(t, board.ranks);
        for (int r = rank; r < board.ranks && r < rank + ranks; r += step)
            for (int f = file; f < board.files && f < file + files; f++)
                squares[r * board.files + f] = !full;
    }
    squares[mntb_square_index(board, t->kings.white)] = false;
    squares[mntb_square_index(board, t->kings.black)] = false;
}

static void to_set(trial *t, const bool *squares, rook_set *set)
{
    mntb_board board = t->shape.board;
    size_t words = (size_t)t->shape.row_words, files = (size_t)board.files;
    t->rows.count = 0;
    for (int rank = 0; rank < board.ranks; rank++, squares += files) {
        if (rank && !memcmp(squares, squares - files, files))
            continue;
        uint64_t *bits = memset(t->rows.bits + (size_t)t->rows.count * words, 0, 8 * words);
        for (size_t file = 0; file < files; file++)
            bits[file / 64] |= (uint64_t)squares[file] << file % 64;
        t->rows.starts[t->rows.count++] = (uint16_t)rank;
    }
    t->rows.starts[t->rows.count] = (uint16_t)board.ranks;
    rows_to_set(&t->shape, &t->rows, set);
}

static void expect_out(const trial *t, const char *operation, bool counted)
{
    uint32_t count = 0;
    for (int32_t i = 0; i < t->area; i++) {
        count += t->expected[i];
        if (set_contains(&t->shape, t->out, mntb_square_of(t->shape.board, i)) != t->expected[i])
            cr_assert_fail("%s, %s, %dx%d: square %d", t->kernel_name, operation,
                           t->shape.board.files, t->shape.board.ranks, i);
    }
    cr_assert(!counted || t->out->count == count, "%s counts wrongly", operation);
}

/* Fills the first `count` inputs, and expects their intersection or their union. */
static void make_inputs(trial *t, int count, bool intersect)
{
    memset(t->expected, intersect, (size_t)t->area);
    for (int input = 0; input < count; input++) {
        scribble(t, t->squares[input], intersect);
        to_set(t, t->squares[input], t->inputs[input]);
        for (int32_t i = 0; i < t->area; i++)
            if (t->squares[input][i] != intersect)
                t->expected[i] = !intersect;
    }
}

static void try_intersection(trial *t)
{
    make_inputs(t, MNTB_KING_STEPS, true);
    t->kernel->intersect(&t->shape, t->kings, (const rook_set *const *)t->inputs, t->out);
    expect_out(t, "intersect", true);

    int file = below(t, t->shape.board.files);
    uint32_t on_file = 0;
    for (int32_t i = file; i < t->area; i += t->shape.board.files)
        on_file += t->expected[i];
    cr_assert_eq(t->kernel->count_on_file(&t->shape, t->out, file), on_file);
}

static void try_checks(trial *t)
{
    for (int complemented = 0; complemented < 2; complemented++) {
        for (int32_t i = 0; i < t->area; i++) {
            mntb_krk krk = {t->kings.white, mntb_square_of(t->shape.board, i), t->kings.black};
            t->expected[i] = !holds_king(t, krk.rook) && mntb_krk_in_check(krk) != complemented;
        }
        t->kernel->checks(&t->shape, t->kings, complemented ? t->scratch : t->out);
        if (complemented)
            t->kernel->complement(&t->shape, t->kings, t->scratch, t->out);
        expect_out(t, "checks", true);
    }
}

static void sweep(trial *t, mntb_square square, int file_step, int rank_step, bool at_targets)
{
    const bool *targets = t->squares[ROOK_TARGETS];
    for (bool seen = false; mntb_on_board(t->shape.board, square);) {
        int32_t i = mntb_square_index(t->shape.board, square);
        t->expected[i] |= seen && !holds_king(t, square) && (at_targets || !targets[i]);
        seen = (seen || targets[i]) && !mntb_same_square(square, t->kings.white);
        square = mntb_square_at(square.file + file_step, square.rank + rank_step);
    }
}

static void expect_rook_origins(trial *t, bool at_targets)
{
    mntb_board board = t->shape.board;
    for (int file = 0; file < board.files; file++) {
        sweep(t, mntb_square_at(file, 0), 0, 1, at_targets);
        sweep(t, mntb_square_at(file, board.ranks - 1), 0, -1, at_targets);
    }
    for (int rank = 0; rank < board.ranks; rank++) {
        sweep(t, mntb_square_at(0, rank), 1, 0, at_targets);
        sweep(t, mntb_square_at(board.files - 1, rank), -1, 0, at_targets);
    }
}

static bool unite(trial *t, const rook_set *const *sets)
{
    size_t size = (size_t)t->shape.bands * t->shape.band_bytes;
    size_t bit = ((size_t)t->kings.black.rank << t->shape.lane_shift) + (size_t)t->kings.black.file;
    uint64_t *vacant = aligned_alloc(VECTOR_BYTES, size);
    cr_assert(vacant);
    memcpy(vacant, t->shape.board_mask, size);
    vacant[bit / 64] ^= UINT64_C(1) << bit % 64;
    bool whole = t->kernel->unite(&t->shape, t->kings, (uint8_t *)vacant, sets, t->out);
    free(vacant);
    return whole;
}

static void try_union(trial *t)
{
    make_inputs(t, ROOK_TARGETS, false);
    bool *targets = t->squares[ROOK_TARGETS], whole = true;
    scribble(t, targets, false);
    to_set(t, targets, t->inputs[ROOK_TARGETS]);
    for (int32_t i = 0; i < t->area; i++)
        whole &= t->expected[i] || !targets[i];
    expect_rook_origins(t, false);
    cr_assert_eq(unite(t, (const rook_set *const *)t->inputs), whole);
    expect_out(t, "unite", true);
}

static void try_rook(trial *t)
{
    memset(t->expected, 0, (size_t)t->area);
    expect_rook_origins(t, true);
    t->kernel->rook_origins(&t->shape, t->kings, t->inputs[ROOK_TARGETS], t->scratch);
    const rook_set *sets[INPUTS];
    for (int i = 0; i < ROOK_TARGETS; i++)
        sets[i] = t->scratch;
    set_make_empty(&t->shape, t->inputs[0]);
    sets[ROOK_TARGETS] = t->inputs[0];
    cr_assert(unite(t, sets));
    expect_out(t, "rook origins", true);
}

static void try_reflection(trial *t, mntb_symmetry symmetry)
{
    mntb_board board = t->shape.board;
    for (int32_t i = 0; i < t->area; i++)
        t->expected[mntb_square_index(
            board, mntb_reflect(board, symmetry, mntb_square_of(board, i)))] = t->squares[1][i];
    rows_from_set(&t->shape, t->inputs[1], &t->rows);
    rows_reflect(&t->shape, symmetry, &t->rows, &t->spare);
    rows_to_set(&t->shape, &t->rows, t->out);
    expect_out(t, "reflect", false);
    if (t->kernel->reflect(&t->shape, symmetry, t->inputs[1], t->out))
        expect_out(t, "reflect in vectors", false);
}

static int stage_moves(int input)
{
    return 5 + 70 * input;
}

/* A needless cut would give right distances, but other bytes. */
static void expect_least_cuts(const trial *t, const history *past)
{
    const history_stage *stage = history_first_stage(past);
    for (int i = 1; i < past->stages; i++)
        stage = stage_next(stage);
    cr_assert_eq(stage->rows, t->rows.count);
    cr_assert(!memcmp(stage_ranks(stage), t->rows.starts, stage->rows * sizeof(uint16_t)));
    int columns = 0, files = t->shape.board.files;
    for (int file = 0; file < files; file++) {
        bool differs = file == 0;
        for (int32_t i = file; !differs && i < t->area; i += files)
            differs = t->expected[i] != t->expected[i - 1];
        cr_assert(!differs || stage->words[columns++] == file);
    }
    cr_assert_eq(stage->columns, columns);
}

/* Stage i is the union of the inputs up to i. */
static void try_grid(trial *t, bool draws)
{
    mntb_buffer lists[2] = {{0}, {0}};
    cr_assert(history_extend(&lists[1], &t->shape, t->kernel, NULL, NULL, NULL, stage_moves(0)));
    const history *past = (const history *)lists[1].bytes;
    memset(t->expected, 0, (size_t)t->area);
    for (int input = 0; input < INPUTS; input++) {
        for (int32_t i = 0; i < t->area; i++)
            t->expected[i] |= t->squares[input][i];
        to_set(t, t->expected, t->out);
        lists[input % 2].size = 0;
        int next = draws && input + 1 == INPUTS ? 0 : stage_moves(input + 1);
        cr_assert(history_extend(&lists[input % 2], &t->shape, t->kernel, past, t->out,
                                 t->stage_room, next));
        past = (const history *)lists[input % 2].bytes;
        expect_least_cuts(t, past);
    }
    grid_builder *builder = grid_builder_create(&t->shape, t->kernel);
    const mntb_grid *grid = history_to_grid(builder, past, t->kings);
    for (int32_t i = 0; i < t->area; i++) {
        int first = 0;
        while (first < INPUTS && !t->squares[first][i])
            first++;
        mntb_square square = mntb_square_of(t->shape.board, i);
        int cell = grid->cells[mntb_interval_of(grid->rank_starts, grid->rows, square.rank) *
                                   grid->columns +
                               mntb_interval_of(grid->file_starts, grid->columns, square.file)];
        if (mntb_krk_is_legal((mntb_krk){t->kings.white, square, t->kings.black}, MNTB_WHITE) &&
            (cell ? grid->base + cell : 0) != (draws && first == INPUTS ? 0 : stage_moves(first)))
            cr_assert_fail("%s paints square %d wrongly", t->kernel_name, i);
    }
    grid_builder_destroy(builder);
    mntb_buffer_free(&lists[0]);
    mntb_buffer_free(&lists[1]);
}

static void run_rounds(trial *t)
{
    mntb_board board = t->shape.board;
    for (int round = 0; round < (t->area < 20000 ? ROUNDS : 1); round++) {
        do {
            t->kings.white = mntb_square_of(board, below(t, t->area));
            t->kings.black = mntb_square_of(board, below(t, t->area));
            if (round % 3 == 1)
                t->kings.black.file = t->kings.white.file;
            if (round % 3 == 2 && board.files > 3)
                t->kings.black.rank = t->kings.white.rank;
        } while (mntb_touch(t->kings.white, t->kings.black));
        try_checks(t);
        try_intersection(t);
        try_union(t);
        try_rook(t);
        for (mntb_symmetry symmetry = 1; symmetry < (board.files == board.ranks ? 8 : 4);
             symmetry++)
            try_reflection(t, symmetry);
        try_grid(t, round % 2);
    }
}

static void try_board(const char *kernel, mntb_board board)
{
    trial t = {
        .shape = set_shape_of(board), .kernel_name = kernel, .random = 7, .area = mntb_area(board)};
    cr_assert_eq(solve_choose_kernel(kernel, &t.shape, &t.kernel, NULL), MNTB_OK);
    size_t area = (size_t)t.area, most = t.shape.max_bytes;
    bool *squares = calloc(INPUTS + 1, area);
    t.stage_room = calloc(stage_room_words(&t.shape), sizeof *t.stage_room);
    cr_assert(squares && t.stage_room && set_shape_make_masks(&t.shape) &&
              rows_allocate(&t.shape, &t.rows) && rows_allocate(&t.shape, &t.spare) &&
              set_list_grow(&t.room, (INPUTS + 2) * most));
    for (size_t i = 0; i < INPUTS; i++) {
        t.inputs[i] = set_at(&t.room, i * most);
        t.squares[i] = squares + i * area;
    }
    t.out = set_at(&t.room, INPUTS * most);
    t.scratch = set_at(&t.room, (INPUTS + 1) * most);
    t.expected = squares + INPUTS * area;
    run_rounds(&t);
    free(squares);
    free(t.stage_room);
    rows_free(&t.rows);
    rows_free(&t.spare);
    set_list_free(&t.room);
    set_shape_free(&t.shape);
}

Test(sets, every_kernel_agrees_with_square_by_square_arithmetic)
{
    for (int number = 0; mntb_kernel_at(number); number++)
        for (size_t i = 0; i < sizeof BOARDS / sizeof *BOARDS; i++)
            try_board(mntb_kernel_at(number), BOARDS[i]);
}

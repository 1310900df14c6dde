/* The method for KRvK: a walk over the pairs of kings, in an order that keeps their slices in the
 * cache. Black's king stands on only one square of each symmetric set, as it does in the file. */
#include "failure.h"
#include "rectangles.h"

/* A task is a tile of Black's squares with a strip of White's. Layers are kept for as long as that
 * takes to read each about once. */
enum {
    TILE_SIDE = 8,
    STRIP_FILES = 16,
    SAMPLE_TASKS = 256,
    SAMPLE_SIDE = 4
};

enum {
    WHITE_FILES = STRIP_FILES + 2,
    BLACK_LINES = TILE_SIDE + 2,
    USUAL_LAYER_BYTES = 320
};

/* By White's king, and then by Black's. */
typedef struct workspace {
    examiner *worker;
    int tile_side; /* a power of 2 */
    slice_tester tester;
    layer white_to_move[2 * WHITE_FILES][BLACK_LINES * BLACK_LINES + 1];
    layer black_to_move[3 * WHITE_FILES][TILE_SIDE * TILE_SIDE + 1];
} workspace;

static unsigned wrapped(mntb_square square, unsigned files, unsigned ranks)
{
    return (unsigned)square.rank % ranks * files + (unsigned)square.file % files;
}

/* The next pair of kings wants the next slot, which has mostly left the processor's cache. */
static void prefetch_next(const layer *slot)
{
    const char *bytes = (const char *)slot[1].cuts;
    for (size_t at = 0; slot[1].capacity >= USUAL_LAYER_BYTES && at < USUAL_LAYER_BYTES; at += 64)
        __builtin_prefetch(bytes + at);
}

/* These two give NULL on failure. */
static const layer *white_to_move(workspace *self, mntb_square white, mntb_square black)
{
    layer *slot = &self->white_to_move[wrapped(white, WHITE_FILES, 2)]
                                      [wrapped(black, BLACK_LINES, BLACK_LINES)];
    prefetch_next(slot);
    if (is_layer_of(slot, white, black))
        return slot;
    if (!verify_read_slice(&self->tester, white, black, MNTB_WHITE))
        return NULL;
    if (!verify_fill_layer(slot, self->worker->men.board, &self->tester.read)) {
        verify_no_memory(&self->worker->error);
        return NULL;
    }
    slot->kings[MNTB_WHITE] = white;
    slot->kings[MNTB_BLACK] = black;
    return slot;
}

static const layer *black_to_move(workspace *self, mntb_square white, mntb_square black)
{
    int last = self->tile_side - 1;
    layer *slot = &self->black_to_move[wrapped(white, WHITE_FILES, 3)]
                                      [(black.rank & last) * TILE_SIDE + (black.file & last)];
    prefetch_next(slot);
    if (is_layer_of(slot, white, black))
        return slot;
    king_moves moves = {.white = white, .black = black};
    mntb_square around[KING_STEPS];
    for (int i = 0, count = squares_around(self->worker->men.board, black, around); i < count; i++)
        if (are_apart(around[i], white) &&
            !(moves.layers[moves.count++] = white_to_move(self, white, around[i])))
            return NULL;
    return verify_derive_black(&self->tester, &moves, slot) ? slot : NULL;
}

static bool examine_pair(workspace *self, mntb_square white, mntb_square black,
                         unsigned keeping_black)
{
    king_moves moves = {.white = white, .black = black};
    mntb_square around[KING_STEPS];
    for (int i = 0, count = squares_around(self->worker->men.board, white, around); i < count; i++)
        if (are_apart(around[i], black) &&
            !(moves.layers[moves.count++] = black_to_move(self, around[i], black)))
            return false;
    const layer *derived = black_to_move(self, white, black);
    const layer *stored = derived ? white_to_move(self, white, black) : NULL;
    if (!stored)
        return false;
    verify_count_layer(&self->tester, stored, MNTB_WHITE, keeping_black);
    verify_count_layer(&self->tester, derived, MNTB_BLACK, keeping_black);
    return verify_test_white(&self->tester, &moves, derived, stored) &&
           (!self->worker->options->every_square || verify_test_black(&self->tester, derived));
}

/* White's king on a rectangle, and Black's on a tile. Both may overhang the board. */
static void examine_pairs(workspace *self, rectangle whites, mntb_square corner)
{
    mntb_board board = self->worker->men.board;
    mntb_square blacks[TILE_SIDE * TILE_SIDE] = {{0}};
    unsigned stabilisers[TILE_SIDE * TILE_SIDE] = {0};
    int count = 0, side = self->tile_side;
    for (int i = 0; i < side * side; i++) {
        blacks[count] = square_at(corner.file + i % side, corner.rank + i / side);
        stabilisers[count] = stabiliser_of(board, self->worker->symmetries, blacks[count]);
        count += is_on(board, blacks[count]) &&
                 (!uses_symmetry(self->worker) ||
                  is_home(board, self->worker->symmetries, blacks[count]));
    }
    int end_rank = lesser(whites.rank + whites.ranks, board.ranks);
    int end_file = lesser(whites.file + whites.files, board.files);
    for (int rank = whites.rank; rank < end_rank && verify_go_on(self->worker); rank++)
        for (int file = whites.file; file < end_file; file++)
            for (int i = 0; i < count; i++)
                if (are_apart(square_at(file, rank), blacks[i]) &&
                    !examine_pair(self, square_at(file, rank), blacks[i], stabilisers[i]))
                    return;
}

/* Lists the corners of the tiles that have a square to test. */
static int list_tiles(const workspace *self, mntb_square *corners)
{
    mntb_board board = self->worker->men.board;
    int count = 0;
    for (int rank = 0; rank < board.ranks; rank += self->tile_side)
        for (int file = 0; file < board.files; file += self->tile_side)
            if (!uses_symmetry(self->worker) ||
                is_home(board, self->worker->symmetries, square_at(file, rank)))
                corners[count++] = square_at(file, rank);
    return count;
}

/* In a sample, Black's kings are evenly spaced, and White's are scattered. */
static void do_tasks(workspace *self, mntb_square *corners)
{
    mntb_board board = self->worker->men.board;
    bool sample = self->worker->options->sample;
    int64_t tiles = list_tiles(self, corners), strips = 1 + (board.files - 1) / STRIP_FILES;
    for (int64_t task;
         verify_take_task(self->worker, sample ? SAMPLE_TASKS : tiles * strips, &task);) {
        mntb_square white = square_of(board, (int)scattered(task, (uint64_t)area_of(board)));
        if (sample)
            examine_pairs(self, (rectangle){white.file, white.rank, SAMPLE_SIDE, SAMPLE_SIDE},
                          corners[task * (tiles - 1) / (SAMPLE_TASKS - 1)]);
        else
            examine_pairs(
                self, (rectangle){(int)(task % strips) * STRIP_FILES, 0, STRIP_FILES, board.ranks},
                corners[task / strips]);
    }
}

static void free_workspace(workspace *self)
{
    for (int white = 0; white < 2 * WHITE_FILES; white++)
        for (int black = 0; black < BLACK_LINES * BLACK_LINES; black++)
            free(self->white_to_move[white][black].cuts);
    for (int white = 0; white < 3 * WHITE_FILES; white++)
        for (int black = 0; black < TILE_SIDE * TILE_SIDE; black++)
            free(self->black_to_move[white][black].cuts);
    verify_tester_free(&self->tester);
    free(self);
}

void verify_krk(examiner *self)
{
    workspace *space = calloc(1, sizeof *space);
    mntb_square *corners = calloc((size_t)area_of(self->men.board), sizeof *corners);
    if (space && corners && verify_tester_start(&space->tester, self)) {
        space->worker = self;
        space->tile_side = uses_symmetry(self) ? TILE_SIDE : 1;
        do_tasks(space, corners);
        verify_finish_counting(&space->tester);
    } else {
        verify_no_memory(&self->error);
    }
    if (space)
        free_workspace(space);
    free(corners);
}

/* The method for KRvK: a walk over the pairs of kings, in an order that keeps their slices at hand.
 * Black's king stays at home, as it does in the file. */
#include "failure.h"
#include "rectangles.h"

/* A task is a tile of Black's squares with a strip of White's. Layers are kept for as long as that
 * takes to read each about once. */
enum {
    TILE_SIDE = 8,
    STRIP_FILES = 32,
    SAMPLE_TASKS = 256,
    SAMPLE_SIDE = 4
};

typedef struct workspace {
    examiner *worker;
    int tile_side; /* a power of 2 */
    slice_tester tester;
    layer white_to_move[(TILE_SIDE + 2) * (TILE_SIDE + 2)];
    layer black_to_move[3 * (STRIP_FILES + 2)][TILE_SIDE][TILE_SIDE];
} workspace;

static unsigned wrapped(mntb_square square, unsigned files, unsigned ranks)
{
    return (unsigned)square.rank % ranks * files + (unsigned)square.file % files;
}

/* NULL on failure. */
static const layer *find_layer(workspace *self, const placement *men)
{
    mntb_square white = men->men[MNTB_WHITE].square, black = men->men[MNTB_BLACK].square;
    int last = self->tile_side - 1;
    layer *slot = men->side_to_move == MNTB_WHITE
                      ? &self->white_to_move[wrapped(black, TILE_SIDE + 2, TILE_SIDE + 2)]
                      : &self->black_to_move[wrapped(white, STRIP_FILES + 2, 3)][black.rank & last]
                                            [black.file & last];
    return verify_read_layer(&self->tester.grid, self->worker, men, slot) ? slot : NULL;
}

static bool find_neighbours(workspace *self, placement men, neighbours *found)
{
    int side = men.side_to_move;
    mntb_square around[KING_STEPS];
    int count = squares_around(men.board, men.men[side].square, around);
    found->king_moves = 0;
    found->own = find_layer(self, &men);
    men.side_to_move = !side;
    found->after_rook_move = find_layer(self, &men);
    for (int i = 0; i < count; i++)
        if (are_apart(around[i], men.men[!side].square)) {
            men.men[side].square = found->targets[found->king_moves] = around[i];
            found->after_king_move[found->king_moves++] = find_layer(self, &men);
        }
    return self->worker->error.status == MNTB_OK;
}

static void examine_pair(workspace *self, mntb_square white, mntb_square black)
{
    placement men = self->worker->men;
    men.men[MNTB_WHITE].square = white;
    men.men[MNTB_BLACK].square = black;
    neighbours near;
    for (men.side_to_move = 0; men.side_to_move < 2 && find_neighbours(self, men, &near);
         men.side_to_move++)
        verify_test_slice(&self->tester, &men, &near);
}

/* White's king on a rectangle, and Black's on a tile. Both may overhang the board. */
static void examine_pairs(workspace *self, rectangle whites, mntb_square corner)
{
    mntb_board board = self->worker->men.board;
    mntb_square blacks[TILE_SIDE * TILE_SIDE] = {{0}};
    int count = 0, side = self->tile_side;
    for (int i = 0; i < side * side; i++) {
        blacks[count] = square_at(corner.file + i % side, corner.rank + i / side);
        count += is_on(board, blacks[count]) &&
                 (!uses_symmetry(self->worker) ||
                  is_home(board, self->worker->symmetries, blacks[count]));
    }
    int end_rank = lesser(whites.rank + whites.ranks, board.ranks);
    int end_file = lesser(whites.file + whites.files, board.files);
    for (int rank = whites.rank; rank < end_rank && verify_go_on(self->worker); rank++)
        for (int file = whites.file; file < end_file; file++)
            for (int i = 0; i < count; i++)
                if (are_apart(square_at(file, rank), blacks[i]))
                    examine_pair(self, square_at(file, rank), blacks[i]);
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
    for (size_t i = 0; i < sizeof self->white_to_move / sizeof(layer); i++)
        free(self->white_to_move[i].cuts);
    for (size_t i = 0; i < sizeof self->black_to_move / sizeof(layer); i++)
        free(
            self->black_to_move[i / TILE_SIDE / TILE_SIDE][i / TILE_SIDE % TILE_SIDE][i % TILE_SIDE]
                .cuts);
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
    } else {
        verify_no_memory(&self->error);
    }
    if (space)
        free_workspace(space);
    free(corners);
}

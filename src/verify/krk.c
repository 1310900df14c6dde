/* The method for KRvK. A slice and those one move away cut the board into a grid, in any cell of
 * which all the rook's squares have the same values and the same successors' values. So the grid is
 * examined as a small board of its own. Black's king stays at home, as it does in the file. */
#include "examiner.h"
#include "failure.h"
#include "grid.h"
#include "sweep.h"

#include <string.h>

/* A task is a tile of Black's squares with a strip of White's. Layers are kept for as long as that
 * takes to read each about once. */
enum {
    TILE_SIDE = 8,
    STRIP_FILES = 32,
    SAMPLE_TASKS = 256,
    SAMPLE_SIDE = 4,
    ROOK = KINGS,
    CELL_ARRAYS = 5
};

typedef struct workspace {
    examiner *worker;
    int tile_side; /* a power of 2 */
    grid grid;
    layer white_to_move[(TILE_SIDE + 2) * (TILE_SIDE + 2)];
    layer black_to_move[3 * (STRIP_FILES + 2)][TILE_SIDE][TILE_SIDE];
    int32_t *stored, *best, *arrivals, *clear, *reach; /* for each cell of the grid */
} workspace;

typedef struct rectangle {
    int file, rank, files, ranks;
} rectangle;

/* The slices that one slice's test needs. */
typedef struct neighbours {
    const layer *own, *after_rook_move, *after_king_move[KING_STEPS];
    mntb_square targets[KING_STEPS];
    int king_moves;
} neighbours;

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
    return verify_read_layer(&self->grid, self->worker, men, slot) ? slot : NULL;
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

static mntb_board cut_grid(grid *cells, const placement *men, const neighbours *near)
{
    verify_cut_at_layer(cells, near->own);
    verify_cut_at_layer(cells, near->after_rook_move);
    for (int king = 0; king < KINGS; king++)
        verify_cut_around(cells, men->men[king].square);
    for (int i = 0; i < near->king_moves; i++) {
        verify_cut_at_layer(cells, near->after_king_move[i]);
        verify_cut_around(cells, near->targets[i]);
    }
    return verify_finish_grid(cells);
}

static rectangle rectangle_at(const int32_t *files, const int32_t *ranks, int column, int row)
{
    return (rectangle){files[column], ranks[row], files[column + 1] - files[column],
                       ranks[row + 1] - ranks[row]};
}

static rectangle cell_at(const grid *cells, int column, int row)
{
    return rectangle_at(cells->axes[FILES].starts, cells->axes[RANKS].starts, column, row);
}

/* The rook cannot pass, so it can stay in its cell only if that has a second square. */
static void try_rook(workspace *self, const sweep *moves, mntb_square black_king)
{
    static const mntb_step rides[] = {{1, 0, MNTB_MAX_SIDE},
                                      {-1, 0, MNTB_MAX_SIDE},
                                      {0, 1, MNTB_MAX_SIDE},
                                      {0, -1, MNTB_MAX_SIDE}};
    self->arrivals[grid_cell(&self->grid, black_king)] = TAKES_THE_KING;
    for (int i = 0; i < 4; i++)
        verify_try_step(moves, rides[i]);
    for (int row = 0, columns = self->grid.axes[FILES].bands; row < moves->board.ranks; row++) {
        int32_t *restrict best = self->best + row * moves->board.files;
        const int32_t *arrivals = self->arrivals + row * moves->board.files;
        for (int column = 0; column < columns; column++) {
            rectangle area = cell_at(&self->grid, column, row);
            best[column] = greater(best[column], arrivals[column] & -(area.files + area.ranks > 2));
        }
    }
}

/* Fills `stored`, and `best` with what it must be. */
VECTORISED static void derive(workspace *self, const placement *men, const neighbours *near,
                              mntb_board shape)
{
    grid *cells = &self->grid;
    size_t size = (size_t)area_of(shape);
    for (size_t cell = 0; cell < size; cell++) {
        self->stored[cell] = INT32_MIN;
        self->best[cell] = self->arrivals[cell] = NO_MOVE;
        self->clear[cell] = CLEAR;
    }
    for (int king = 0; king < KINGS; king++)
        self->clear[grid_cell(cells, men->men[king].square)] = CROWDED;
    verify_overlay(cells, near->own, near->own->plies, self->stored);
    verify_overlay(cells, near->after_rook_move, near->after_rook_move->scores, self->arrivals);
    for (int i = 0; i < near->king_moves; i++)
        verify_overlay(cells, near->after_king_move[i], near->after_king_move[i]->scores,
                       self->best);
    for (int column = cells->axes[FILES].bands; column < shape.files; column++)
        for (int row = 0; row < shape.ranks; row++)
            self->arrivals[row * shape.files + column] = NO_MOVE; /* the padding */

    sweep moves = {shape, 1, self->arrivals, self->clear, self->best, self->reach};
    if (men->side_to_move == MNTB_WHITE)
        try_rook(self, &moves, men->men[MNTB_BLACK].square);
    for (int i = 0; men->side_to_move == MNTB_BLACK && i < near->king_moves; i++) {
        int32_t *taking_the_rook = &self->best[grid_cell(cells, near->targets[i])];
        *taking_the_rook = greater(*taking_the_rook, DRAWS);
    }
    verify_conclude(&moves, size);
}

static int overlap(int first, int length, int other_first, int other_length)
{
    return greater(0, lesser(first + length, other_first + other_length) -
                          greater(first, other_first));
}

/* The squares that a symmetry leaves in place. It keeps both kings, so it is a reflection. */
static int fixed_squares(mntb_board board, int symmetry, rectangle area)
{
    if (symmetry == MIRROR_FILES)
        return overlap(area.file, area.files, board.files / 2, 1) * area.ranks;
    if (symmetry == MIRROR_RANKS)
        return overlap(area.rank, area.ranks, board.ranks / 2, 1) * area.files;
    int rank = symmetry == TRANSPOSE ? area.rank : board.ranks - area.rank - area.ranks;
    return overlap(area.file, area.files, rank, area.ranks);
}

/* Whether a position with Black's king at home speaks for its images. */
static bool is_symmetric(const workspace *self)
{
    return !self->worker->options->sample && !self->worker->options->every_square;
}

static void count(workspace *self, const placement *men, const layer *slice)
{
    const census counts = self->worker->counts;
    unsigned group = self->worker->symmetries;
    unsigned fixing = stabiliser_of(men->board, group, men->men[MNTB_BLACK].square);
    uint64_t images = is_symmetric(self) ? (uint64_t)(order_of(group) / order_of(fixing)) : 1;
    fixing = stabiliser_of(men->board, fixing, men->men[MNTB_WHITE].square);
    const int32_t *plies = slice->plies;
    for (int row = 0; row < slice->bands[RANKS]; row++)
        for (int column = 0; column < slice->bands[FILES]; column++) {
            rectangle area = rectangle_at(slice->starts[FILES], slice->starts[RANKS], column, row);
            tally *found = tally_of(&counts, men->side_to_move, greater(*plies++, ILLEGAL));
            found->placements += images * (uint64_t)(area.files * area.ranks);
            for (int symmetry = 1; fixing >> symmetry; symmetry++)
                if (is_in(fixing, symmetry))
                    found->fixed += images * (uint64_t)fixed_squares(men->board, symmetry, area);
        }
}

static void compare(workspace *self, placement men, mntb_board shape)
{
    int columns = self->grid.axes[FILES].bands;
    for (int row = 0; row < shape.ranks; row++) {
        const int32_t *stored = self->stored + row * shape.files,
                      *derived = self->best + row * shape.files;
        if (memcmp(stored, derived, (size_t)columns * sizeof *stored) == 0)
            continue;
        for (int column = 0; column < columns; column++) {
            rectangle area = cell_at(&self->grid, column, row);
            men.men[ROOK].square = square_at(area.file, area.rank);
            if (stored[column] != derived[column])
                verify_note_fault(&self->worker->found, &men, stored[column], derived[column],
                                  (uint64_t)(area.files * area.ranks));
        }
    }
}

static void examine_pair(workspace *self, mntb_square white, mntb_square black)
{
    placement men = self->worker->men;
    men.men[MNTB_WHITE].square = white;
    men.men[MNTB_BLACK].square = black;
    neighbours near;
    for (men.side_to_move = 0; men.side_to_move < 2 && find_neighbours(self, men, &near);
         men.side_to_move++) {
        mntb_board shape = cut_grid(&self->grid, &men, &near);
        derive(self, &men, &near, shape);
        compare(self, men, shape);
        count(self, &men, near.own);
    }
}

/* White's king on a rectangle, and Black's on a tile. Both may overhang the board. */
static void examine_pairs(workspace *self, rectangle whites, mntb_square corner)
{
    mntb_board board = self->worker->men.board;
    mntb_square blacks[TILE_SIDE * TILE_SIDE];
    int count = 0, side = self->tile_side;
    for (int i = 0; i < side * side; i++) {
        blacks[count] = square_at(corner.file + i % side, corner.rank + i / side);
        count += is_on(board, blacks[count]) &&
                 (!is_symmetric(self) || is_home(board, self->worker->symmetries, blacks[count]));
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
            if (!is_symmetric(self) ||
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

static bool start(workspace *self, examiner *worker)
{
    mntb_board board = worker->men.board;
    self->worker = worker;
    self->tile_side = is_symmetric(self) ? TILE_SIDE : 1;
    size_t area = (size_t)padded(board.files) * (size_t)board.ranks;
    if (!(self->stored = calloc(area, CELL_ARRAYS * sizeof(int32_t))))
        return false;
    self->best = self->stored + area;
    self->arrivals = self->best + area;
    self->clear = self->arrivals + area;
    self->reach = self->clear + area;
    return verify_grid_start(&self->grid, board);
}

static void free_workspace(workspace *self)
{
    for (size_t i = 0; i < sizeof self->white_to_move / sizeof(layer); i++)
        free(self->white_to_move[i].cuts);
    for (size_t i = 0; i < sizeof self->black_to_move / sizeof(layer); i++)
        free(
            self->black_to_move[i / TILE_SIDE / TILE_SIDE][i / TILE_SIDE % TILE_SIDE][i % TILE_SIDE]
                .cuts);
    free(self->stored);
    verify_grid_free(&self->grid);
    free(self);
}

void verify_krk(examiner *self)
{
    workspace *space = calloc(1, sizeof *space);
    mntb_square *corners = calloc((size_t)area_of(self->men.board), sizeof *corners);
    if (space && corners && start(space, self))
        do_tasks(space, corners);
    else
        verify_no_memory(&self->error);
    if (space)
        free_workspace(space);
    free(corners);
}

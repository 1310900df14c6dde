/* Divide and conquer. Slabs are cut off the board until a small block is left around the start,
 * and a search tours that block. Each slab is then spliced in as a detour. A corner has only two
 * moves, so a tour that passes through one is sure to hold the move A-B, and that move is replaced
 * by a path over the slab from a, a knight's move from A, to b, a knight's move from B:
 *
 *       toured | slab
 *        B  .  | a  .
 *        .  .  | b  .
 *        .  A  | .  .
 *
 * The path passes through the slab's far corners, so the next slab can hang on it in turn. Slabs
 * have few shapes, and each shape is searched once. The tests try every shape of block and slab
 * from every start, so a search can fail only on a board too small to cut. */
#include "problems/puzzles/tour.h"

#include "base/error.h"
#include "problems/puzzles/path.h"

enum {
    NO_LINK = -1,
    MAX_SHAPES = 3 /* a slab is as wide as the first block's files, its ranks, or a slab's depth */
};

/* Coordinates in a slab: files run away from the toured part, and ranks along its edge. */
typedef struct frame {
    mntb_square origin, away, along;
} frame;

typedef struct span {
    int first, length;
} span;

typedef struct tour_builder {
    mntb_board board;
    int32_t (*links)[2]; /* each square's neighbours in the tour */
    int slab_depth;
    bool four_wide;
    knight_path detours[MAX_SHAPES];
    int detour_widths[MAX_SHAPES], detour_count;
} tour_builder;

static tour_obstacle find_obstacle(mntb_board board, mntb_square start, bool closed)
{
    mntb_board sides = mntb_upright(board);
    if (sides.files <= 2 && mntb_area(board) > 1)
        return TOUR_DISCONNECTED;
    if (mntb_area(board) % 2 && (closed || (start.file + start.rank) % 2))
        return TOUR_COLOUR_PARITY;
    if (closed && (sides.files == 4 || (sides.files == 3 && sides.ranks < 10)))
        return TOUR_SCHWENK;
    if ((board.files == 4 && start.file % 3) || (board.ranks == 4 && start.rank % 3))
        return TOUR_INNER_LINES;
    return TOUR_EXISTS;
}

/* What is left of a side once slabs are cut off both ends. No cut passes next to the start. */
static span cut_side(int length, int start, int slab_depth, int least)
{
    span rest = {0, length};
    while (rest.length - slab_depth >= least && rest.first + slab_depth < start)
        rest = (span){rest.first + slab_depth, rest.length - slab_depth};
    while (rest.length - slab_depth >= least && rest.first + rest.length - slab_depth > start + 1)
        rest.length -= slab_depth;
    return rest;
}

static mntb_square locate(frame slab, int away, int along)
{
    return mntb_square_at(slab.origin.file + away * slab.away.file + along * slab.along.file,
                          slab.origin.rank + away * slab.away.rank + along * slab.along.rank);
}

static int32_t index_in(const tour_builder *builder, frame slab, mntb_square square)
{
    return mntb_square_index(builder->board, locate(slab, square.file, square.rank));
}

/* The same slab, seen from the other end of its edge. */
static frame mirror(frame slab, int width)
{
    return (frame){locate(slab, 0, width - 1), slab.away,
                   mntb_square_at(-slab.along.file, -slab.along.rank)};
}

static void relink(tour_builder *builder, int32_t square, int32_t old, int32_t new)
{
    builder->links[square][builder->links[square][0] != old] = new;
}

/* Lays a path between two squares, each of which may be NO_LINK. */
static void lay_path(tour_builder *builder, frame slab, const knight_path *path, int32_t before,
                     int32_t after)
{
    for (int i = 0; i < path->length; i++) {
        int32_t here = index_in(builder, slab, path->squares[i]);
        builder->links[here][0] = before;
        builder->links[here][1] =
            i + 1 < path->length ? index_in(builder, slab, path->squares[i + 1]) : after;
        before = here;
    }
}

/* A tour of a four-wide board visits the outer squares of one colour and the inner squares of the
 * other, and then the rest. So a slab needs two detours, which are mirror images. */
static bool in_first_half(mntb_square square)
{
    bool inner = square.rank % 3;
    return inner != (square.file + square.rank) % 2;
}

static const knight_path *find_detour(tour_builder *builder, int width)
{
    for (int i = 0; i < builder->detour_count; i++)
        if (builder->detour_widths[i] == width)
            return &builder->detours[i];
    path_request request = {.block = {builder->slab_depth, width},
                            .start =
                                builder->four_wide ? mntb_square_at(1, 1) : mntb_square_at(0, 2),
                            .goal = {0, builder->four_wide ? 3 : 1},
                            .ending = PATH_ENDS_AT_GOAL,
                            .includes = builder->four_wide ? in_first_half : NULL};
    knight_path *detour = &builder->detours[builder->detour_count];
    builder->detour_widths[builder->detour_count++] = width;
    return path_find(&request, detour) ? detour : NULL;
}

/* False if the tour ends in the corner, and lacks the move to replace. */
static bool splice(tour_builder *builder, frame slab, const knight_path *detour)
{
    int32_t corner = index_in(builder, slab, mntb_square_at(-1, 0));
    int32_t partner = index_in(builder, slab, mntb_square_at(-2, 2));
    if (builder->links[corner][0] != partner && builder->links[corner][1] != partner)
        return false;
    relink(builder, corner, partner, index_in(builder, slab, detour->squares[0]));
    relink(builder, partner, corner, index_in(builder, slab, detour->squares[detour->length - 1]));
    lay_path(builder, slab, detour, corner, partner);
    return true;
}

/* Splices in a row of slabs, from this one to the edge of the board. */
static bool add_slabs(tour_builder *builder, frame slab, int width)
{
    while (mntb_on_board(builder->board, slab.origin)) {
        const knight_path *detour = find_detour(builder, width);
        if (!detour)
            return false;
        if (!splice(builder, slab, detour) || builder->four_wide)
            splice(builder, mirror(slab, width), detour);
        slab.origin = locate(slab, builder->slab_depth, 0);
    }
    return true;
}

/* Grows the block into a band across the board, and then each part of the band up and down. */
static bool add_all_slabs(tour_builder *builder, span files, span ranks)
{
    const mntb_square left = {-1, 0}, right = {1, 0}, down = {0, -1}, up = {0, 1};
    frame before = {mntb_square_at(files.first - 1, ranks.first), left, up};
    frame after = {mntb_square_at(files.first + files.length, ranks.first), right, up};
    bool done = add_slabs(builder, before, ranks.length) && add_slabs(builder, after, ranks.length);
    for (int file = 0, width; done && file < builder->board.files; file += width) {
        width = file == files.first ? files.length : builder->slab_depth;
        frame below = {mntb_square_at(file, ranks.first - 1), down, right};
        frame above = {mntb_square_at(file, ranks.first + ranks.length), up, right};
        done = add_slabs(builder, below, width) && add_slabs(builder, above, width);
    }
    return done;
}

/* A cycle serves every start, so it is built from a corner. */
static bool link_tour(tour_builder *builder, mntb_square start, bool cycle)
{
    mntb_board board = builder->board;
    int width = mntb_upright(board).files, least = width == 3 ? 9 : width == 4 ? 6 : 5;
    builder->four_wide = width == 4;
    builder->slab_depth = width == 3 ? 4 : width == 4 ? 3 : 6;
    if (cycle)
        start = mntb_square_at(0, 0);
    span files = cut_side(board.files, start.file, builder->slab_depth, least);
    span ranks = cut_side(board.ranks, start.rank, builder->slab_depth, least);

    path_request request = {.block = {files.length, ranks.length},
                            .start =
                                mntb_square_at(start.file - files.first, start.rank - ranks.first),
                            .goal = {1, 2}};
    if (cycle)
        request.ending = PATH_ENDS_AT_GOAL;
    else if (builder->four_wide && !mntb_same_board(request.block, board))
        request.ending = PATH_ENDS_OFF_CORNERS;
    knight_path path;
    if (!path_find(&request, &path))
        return false;
    frame block = {mntb_square_at(files.first, ranks.first), {1, 0}, {0, 1}};
    lay_path(builder, block, &path, cycle ? index_in(builder, block, request.goal) : NO_LINK,
             cycle ? 0 : NO_LINK);
    return add_all_slabs(builder, files, ranks);
}

static void follow_links(const tour_builder *builder, mntb_square start, mntb_square *squares)
{
    int32_t here = mntb_square_index(builder->board, start), previous = builder->links[here][0];
    for (int32_t i = 0; i < mntb_area(builder->board); i++) {
        squares[i] = mntb_square_of(builder->board, here);
        int32_t next = builder->links[here][builder->links[here][0] == previous];
        previous = here;
        here = next;
    }
}

mntb_status tour_find(mntb_board board, mntb_square start, bool closed, knight_tour *tour,
                      mntb_error *error)
{
    *tour = (knight_tour){find_obstacle(board, start, closed), NULL};
    if (tour->obstacle != TOUR_EXISTS)
        return MNTB_OK;

    size_t area = (size_t)mntb_area(board);
    tour_builder builder = {.board = board, .links = calloc(area, sizeof *builder.links)};
    mntb_square *squares = calloc(area, sizeof *squares);
    mntb_status status = builder.links && squares ? MNTB_OK : mntb_no_memory(error, "the tour");
    bool cycle = find_obstacle(board, start, true) == TOUR_EXISTS;
    if (status == MNTB_OK && link_tour(&builder, start, cycle)) {
        follow_links(&builder, start, squares);
        tour->squares = squares;
    } else {
        tour->obstacle = TOUR_SEARCHED;
        free(squares);
    }
    free(builder.links);
    return status;
}

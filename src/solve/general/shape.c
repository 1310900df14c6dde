#include "solve/general/shape.h"

#include "solve/general/route.h"

static int32_t king_step(mntb_board board, int32_t square, int step)
{
    mntb_square to = mntb_king_step(mntb_square_of(board, square), step);
    return mntb_on_board(board, to) ? mntb_square_index(board, to) : -1;
}

static void add_black_step(layer_steps *steps, int32_t from, int32_t to)
{
    int shift = from % WORD_BITS - to % WORD_BITS;
    king_term term = {to / WORD_BITS, shift > 0 ? shift : 0, shift < 0 ? -shift : 0, 0};
    king_term *known = steps->terms, *end = known + steps->count;
    while (known < end &&
           (known->layer != term.layer || known->left != term.left || known->right != term.right))
        known++;
    if (known == end)
        steps->terms[steps->count++] = term;
    known->mask |= UINT64_C(1) << from % WORD_BITS;
}

static bool map_the_board(general_shape *shape)
{
    size_t area = (size_t)shape->area, layers = (size_t)shape->layers;
    shape->without = calloc(layers * area, sizeof *shape->without);
    shape->around = calloc(layers * area, sizeof *shape->around);
    shape->black_steps = calloc(layers, sizeof *shape->black_steps);
    if (!shape->without || !shape->around || !shape->black_steps)
        return false;
    for (int32_t square = 0; square < shape->area; square++) {
        for (int32_t layer = 0; layer < shape->layers; layer++) {
            uint64_t board = ~UINT64_C(0) >> (WORD_BITS - squares_in_layer(shape, layer));
            shape->without[layer * shape->area + square] = board & ~square_bit(square, layer);
            shape->around[layer * shape->area + square] = square_bit(square, layer);
        }
        for (int step = 0; step < MNTB_KING_STEPS; step++) {
            int32_t to = king_step(shape->layout.ending.board, square, step);
            if (to < 0)
                continue;
            shape->around[to / WORD_BITS * shape->area + square] |= square_bit(to, to / WORD_BITS);
            add_black_step(&shape->black_steps[square / WORD_BITS], square, to);
        }
    }
    return true;
}

static bool map_byte_images(general_shape *shape, mntb_symmetry symmetry)
{
    uint64_t(*bytes)[256] = shape->byte_images[symmetry] = calloc(WORD_BITS / 8, sizeof *bytes);
    const uint16_t *images = mntb_general_images(&shape->layout, symmetry);
    for (int32_t square = 0; bytes && square < shape->area; square++)
        for (int bit = 1 << square % 8, lower = 0; lower < bit; lower++)
            bytes[square / 8][bit | lower] =
                bytes[square / 8][lower] | square_bit(images[square], 0);
    return bytes;
}

static bool map_row_images(general_shape *shape, mntb_symmetry symmetry)
{
    uint32_t *rows = shape->row_images[symmetry] = calloc(shape->rows, sizeof *rows);
    const uint16_t *images = mntb_general_images(&shape->layout, symmetry);
    int32_t squares[MNTB_MAX_MEN] = {0};
    for (size_t row = 0; rows && row < shape->rows; row++, next_row(shape, squares))
        for (int man = 0; man < shape->layout.ending.material.men; man++)
            rows[row] += images[squares[man]] * (uint32_t)shape->strides[man];
    return rows;
}

/* The plane or the ghost of a square. A ghost is made when it is first asked for. */
static int32_t neighbour_at(general_shape *shape, int32_t square)
{
    const mntb_general_layout *layout = &shape->layout;
    if (layout->number_of[square] >= 0)
        return layout->number_of[square];
    for (int32_t ghost = 0; ghost < shape->ghost_count; ghost++)
        if (shape->ghosts[ghost].square == square)
            return shape->planes + ghost;

    mntb_symmetry there = (mntb_symmetry)__builtin_ctz(layout->ways_home[square]), back = 0;
    int32_t home = mntb_general_images(layout, there)[square];
    while (!(layout->symmetries >> back & 1) || mntb_general_images(layout, back)[home] != square)
        back++;
    int32_t *first = &shape->white_steps[layout->number_of[home]].first_ghost;
    shape->ghosts[shape->ghost_count] = (ghost_plane){square, back, *first};
    *first = shape->ghost_count++;
    return shape->planes + *first;
}

static bool link_planes(general_shape *shape)
{
    shape->white_steps = calloc((size_t)shape->planes, sizeof *shape->white_steps);
    shape->ghosts = calloc((size_t)shape->area, sizeof *shape->ghosts);
    if (!shape->white_steps || !shape->ghosts)
        return false;
    for (int32_t plane = 0; plane < shape->planes; plane++)
        shape->white_steps[plane].first_ghost = -1;
    for (int32_t plane = 0; !shape->layout.pawn_count && plane < shape->planes; plane++)
        for (int step = 0; step < MNTB_KING_STEPS; step++) {
            plane_steps *steps = &shape->white_steps[plane];
            int32_t to =
                king_step(shape->layout.ending.board, (int32_t)shape->layout.numbered[plane], step);
            if (to >= 0)
                steps->neighbours[steps->count++] = neighbour_at(shape, to);
        }
    for (int32_t ghost = 0; ghost < shape->ghost_count; ghost++) {
        mntb_symmetry symmetry = shape->ghosts[ghost].symmetry;
        if (shape->row_images[symmetry])
            continue;
        if (!map_row_images(shape, symmetry) ||
            (shape->layers == 1 && !map_byte_images(shape, symmetry)))
            return false;
    }
    return true;
}

static bool map_dimensions(general_shape *shape)
{
    const mntb_ending *ending = &shape->layout.ending;
    size_t stride = 1;
    for (int i = shape->layout.dimension_count; i--; stride *= (size_t)shape->area) {
        int man = shape->layout.dimensions[i];
        shape->strides[man] = stride;
        if (!general_route_init(&shape->routes[man], ending->board,
                                &ending->variant->movements[ending->material.kinds[man]],
                                colour_of(shape, man)))
            return false;
    }
    return true;
}

mntb_status general_shape_init(general_shape *shape, const mntb_ending *ending,
                               const general_kernel *kernel)
{
    mntb_position men = mntb_men_of(ending, MNTB_WHITE);
    *shape = (general_shape){.kernel = kernel,
                             .phase = mntb_phase_of(&men, ending->rule),
                             .area = mntb_area(ending->board),
                             .lag = mntb_is_dtz(ending) ? 3 : 1,
                             .loss_sets = mntb_is_dtz(ending) ? 2 : 1};
    mntb_general_layout *layout = &shape->layout;
    mntb_status status = mntb_general_layout_init(layout, ending, 0);
    if (status != MNTB_OK)
        return status;
    shape->layers = (shape->area + WORD_BITS - 1) / WORD_BITS;
    shape->planes = layout->pawn_count ? 1 : (int32_t)layout->planes_per_sector;
    uint64_t words = layout->rows_per_plane * (uint64_t)shape->layers;
    if (words > UINT32_MAX ||
        words > SIZE_MAX / WORD_BITS / sizeof(uint64_t) / (size_t)shape->planes)
        return MNTB_OVER_LIMIT;
    shape->rows = (size_t)layout->rows_per_plane;
    shape->plane_words = (size_t)words;

    /* With one dimension a layer is a single line, and a tile wants several. */
    shape->band_shift = layout->dimension_count > 1 ? 0 : __builtin_ctz(TILE_LINES);
    shape->bands = ((shape->layers - 1) >> shape->band_shift) + 1;
    return map_the_board(shape) && map_dimensions(shape) && link_planes(shape) ? MNTB_OK
                                                                               : MNTB_OUT_OF_MEMORY;
}

void general_shape_free(general_shape *shape)
{
    mntb_general_layout_free(&shape->layout);
    free(shape->without);
    free(shape->around);
    for (int man = 0; man < MNTB_MAX_MEN; man++)
        general_route_free(&shape->routes[man]);
    free(shape->black_steps);
    free(shape->white_steps);
    free(shape->ghosts);
    for (int symmetry = 0; symmetry < MNTB_SYMMETRIES; symmetry++) {
        free(shape->row_images[symmetry]);
        free(shape->byte_images[symmetry]);
    }
}

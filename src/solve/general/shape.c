#include "solve/general/shape.h"

#include "base/pages.h"

enum {
    PAGE_VALUES = 1 << 18 /* about what a core's own cache holds */
};

static void assign_roles(general_shape *shape)
{
    const mntb_general_layout *layout = &shape->layout;
    shape->fast = layout->dimensions[layout->dimension_count - 1];
    shape->plane_stacks = 1;
    for (int i = layout->dimension_count - 1; i--; shape->plane_stacks *= (size_t)shape->area) {
        int man = layout->dimensions[i];
        bool follows_a_like = layout->first_alike[man] < man && shape->strides[man - 1];
        shape->follows_a_like[man] = shape->has_a_like[man] = follows_a_like;
        shape->has_a_like[man - follows_a_like] |= follows_a_like;
        shape->has_like_men |= follows_a_like;
        shape->middle_has_a_like |= follows_a_like && shape->slow_count == 1;
        shape->slow[shape->slow_count++] = (uint8_t)man;
        shape->strides[man] = shape->plane_stacks;
    }
    for (int man = 0; man < layout->ending.material.men; man++)
        if (man != shape->fast && man != layout->black_king)
            shape->fixed[shape->fixed_count++] = (uint8_t)man;

    shape->slab_stacks = shape->slow_count ? (size_t)shape->area : 1;
    shape->plane_slabs = shape->plane_stacks / shape->slab_stacks;
    shape->page_stacks = 1;
    for (size_t stacks = 2; stacks <= shape->slab_stacks; stacks++)
        if (stacks * stack_values(shape) <= PAGE_VALUES && shape->slab_stacks % stacks == 0)
            shape->page_stacks = stacks;
    shape->slab_pages = shape->slab_stacks / shape->page_stacks;
}

static bool map_the_board(general_shape *shape)
{
    size_t pitch = shape->pitch;
    shape->without = mntb_allocate_words(stack_words(shape));
    shape->on_king = mntb_allocate_words(stack_words(shape) + 2 * pitch);
    shape->constants = mntb_allocate_words(5 * pitch);
    shape->black_steps = calloc((size_t)shape->layers, sizeof *shape->black_steps);
    if (!shape->without || !shape->on_king || !shape->constants || !shape->black_steps)
        return false;
    for (int32_t layer = 0; layer < shape->layers; layer++)
        for (int32_t square = 0; square < shape->area; square++) {
            size_t word = (size_t)layer * pitch + (size_t)square;
            shape->on_king[pitch + word] = square_bit(square, layer);
            shape->without[word] = layer_bits(shape->area, layer) & ~square_bit(square, layer);
        }
    shape->zeros = shape->constants;
    shape->ones = memset(shape->constants + pitch, 0xff, pitch * sizeof(uint64_t));
    shape->one_hot = memset(shape->constants + 3 * pitch, 0xff, sizeof(uint64_t));

    const mntb_ending *ending = &shape->layout.ending;
    const mntb_movement *movements = ending->variant->movements;
    list_king_steps(shape->black_steps, ending->board);
    bool listed = list_fast_moves(&shape->fast_moves, ending->board,
                                  &movements[ending->material.kinds[shape->fast]], pitch);
    for (int i = 0; listed && i < shape->slow_count; i++) {
        int man = shape->slow[i];
        listed =
            list_slow_moves(&shape->slow_moves[man], ending->board,
                            &movements[ending->material.kinds[man]], colour_of(shape, man), pitch);
    }
    shape->sweeps_middle = shape->slow_count && !shape->middle_has_a_like &&
                           shape->slow_moves[shape->slow[0]].rays.length;
    return listed;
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

/* The plane or the ghost of a square. A ghost is made when it is first asked for. */
static int32_t neighbour_at(general_shape *shape, int32_t square)
{
    const mntb_general_layout *layout = &shape->layout;
    int32_t plane = layout->number_of[square] - shape->first_plane;
    if (layout->number_of[square] >= 0 && plane >= 0 && plane < shape->planes)
        return plane;
    for (int32_t ghost = 0; ghost < shape->ghost_count; ghost++)
        if (shape->ghosts[ghost].square == square)
            return shape->planes + ghost;

    mntb_symmetry there = (mntb_symmetry)__builtin_ctz(layout->ways_home[square]), back = 0;
    int32_t home = mntb_general_images(layout, there)[square];
    while (!(layout->symmetries >> back & 1) || mntb_general_images(layout, back)[home] != square)
        back++;
    int32_t *first = &shape->first_ghost[layout->number_of[home]];
    shape->ghosts[shape->ghost_count] = (ghost_plane){square, back, *first};
    *first = shape->ghost_count++;
    return shape->planes + *first;
}

static bool link_planes(general_shape *shape)
{
    const mntb_general_layout *layout = &shape->layout;
    mntb_board board = layout->ending.board;
    size_t area = (size_t)shape->area;
    shape->white_steps = calloc(area, sizeof *shape->white_steps);
    shape->ghosts = calloc(area, sizeof *shape->ghosts);
    shape->first_ghost = malloc(area * sizeof *shape->first_ghost);
    if (!shape->white_steps || !shape->ghosts || !shape->first_ghost)
        return false;
    for (size_t plane = 0; plane < area; plane++)
        shape->first_ghost[plane] = -1;
    for (int32_t plane = 0; !layout->pawn_count && plane < shape->planes; plane++)
        for (int step = 0; step < MNTB_KING_STEPS; step++) {
            plane_steps *steps = &shape->white_steps[plane];
            int32_t home = (int32_t)layout->numbered[shape->first_plane + plane];
            mntb_square to = mntb_king_step(mntb_square_of(board, home), step);
            if (mntb_on_board(board, to))
                steps->neighbours[steps->count++] =
                    neighbour_at(shape, mntb_square_index(board, to));
        }
    for (int32_t ghost = 0; shape->layers == 1 && ghost < shape->ghost_count; ghost++) {
        mntb_symmetry symmetry = shape->ghosts[ghost].symmetry;
        if (!shape->byte_images[symmetry] && !map_byte_images(shape, symmetry))
            return false;
    }
    return true;
}

plane_range planes_of_rank(const mntb_general_layout *layout, int rank, int ranks)
{
    int64_t planes = layout->planes_per_sector;
    if (layout->pawn_count)
        return (plane_range){0, 1};
    return (plane_range){(int32_t)(planes * rank / ranks), (int32_t)(planes * (rank + 1) / ranks)};
}

mntb_status general_shape_init(general_shape *shape, const mntb_ending *ending,
                               const general_kernel *kernel, int rank, int ranks)
{
    mntb_position men = mntb_men_of(ending, MNTB_WHITE);
    int32_t area = mntb_area(ending->board);
    *shape = (general_shape){.kernel = kernel,
                             .phase = mntb_phase_of(&men, ending->rule),
                             .lag = mntb_is_dtz(ending) ? 3 : 1,
                             .loss_sets = mntb_is_dtz(ending) ? 2 : 1,
                             .area = area,
                             .layers = (area + WORD_BITS - 1) / WORD_BITS,
                             .pitch = (size_t)(area + LINE_UNIT - 1) / LINE_UNIT * LINE_UNIT};
    mntb_status status = mntb_general_layout_init(&shape->layout, ending, 0);
    if (status != MNTB_OK)
        return status;
    /* No size in bytes can overflow, even with a plane or a ghost on every square. */
    uint64_t rows = shape->layout.rows_per_plane;
    if (rows > UINT32_MAX || rows * (uint64_t)area > SIZE_MAX / WORD_BITS / (size_t)area)
        return MNTB_OVER_LIMIT;
    plane_range planes = planes_of_rank(&shape->layout, rank, ranks);
    shape->first_plane = planes.first;
    shape->planes = planes.end - planes.first;
    assign_roles(shape);
    return map_the_board(shape) && link_planes(shape) ? MNTB_OK : MNTB_OUT_OF_MEMORY;
}

void general_shape_free(general_shape *shape)
{
    mntb_general_layout_free(&shape->layout);
    free(shape->without);
    free(shape->on_king);
    free(shape->constants);
    free(shape->black_steps);
    free_fast_moves(&shape->fast_moves);
    for (int man = 0; man < MNTB_MAX_MEN; man++)
        free_slow_moves(&shape->slow_moves[man]);
    free(shape->white_steps);
    free(shape->ghosts);
    free(shape->first_ghost);
    for (int symmetry = 0; symmetry < MNTB_SYMMETRIES; symmetry++)
        free(shape->byte_images[symmetry]);
}

/* How an ending's positions lie in sets of bits. The order is the table's own (layout.h).
 *
 * - A *word* has a bit for each of 64 squares of Black's king. Those squares are a *layer*.
 * - A *line* has a word for each square of the *fast man*, who varies fastest in the table: White's
 *   first piece, or his king if there are pawns.
 * - A *stack* is the lines of all the layers. It fixes every man but those two.
 * - A *slab* is the stacks with the *middle man* on each square. It is one task's work.
 * - A *plane* is all the slabs with the pawns on certain squares or, without pawns, with White's
 *   king on one.
 *
 * So Black's king moves by shifting words, the fast man moves within a line, and every other man
 * moves from one stack to another. Of stacks that differ only in the order of like men, just the
 * one that has them on rising squares is solved.
 *
 * Only White's home squares have planes. Any other square that his king can step to has a *ghost*,
 * a mirror image of a plane that is kept up to date, so that his steps need not think of symmetry.
 * Where MPI ranks divide the planes, another rank's plane is seen through a ghost too. */
#ifndef MNTB_SOLVE_GENERAL_SHAPE_H
#define MNTB_SOLVE_GENERAL_SHAPE_H

#include "solve/general/move_lists.h"
#include "table/codec/general/layout.h"

typedef struct ghost_plane {
    int32_t square;
    mntb_symmetry symmetry; /* takes its plane to it */
    int32_t next;           /* ghost of the same plane, or -1 */
} ghost_plane;

/* Where White's king can step from a plane: to planes, and to ghosts, which are numbered on. */
typedef struct plane_steps {
    int count;
    int32_t neighbours[MNTB_KING_STEPS];
} plane_steps;

typedef struct plane_range {
    int32_t first, end;
} plane_range;

typedef struct general_shape {
    mntb_general_layout layout;
    const general_kernel *kernel;
    mntb_phase phase;       /* of the count; never a bare king's, so the same for either side */
    int32_t lag, loss_sets; /* from a loss's value to that of the move into it: see sets.h */

    int32_t area, layers;
    size_t pitch; /* the words of a line, with its padding */
    int fast;
    int slow_count, fixed_count;
    uint8_t
        slow[MNTB_MAX_MEN]; /* the other men that number a plane's stacks, the middle man first */
    uint8_t fixed[MNTB_MAX_MEN];  /* all that a stack fixes */
    size_t strides[MNTB_MAX_MEN]; /* in stacks, by man; 0 unless he is slow */
    bool follows_a_like[MNTB_MAX_MEN + 1], has_a_like[MNTB_MAX_MEN]; /* among the slow men */
    bool has_like_men;
    bool middle_has_a_like; /* so that his moves can lead to other slabs */
    bool sweeps_middle;     /* he has rides, and they stay in the slab */
    size_t plane_stacks, slab_stacks, plane_slabs;
    size_t page_stacks,
        slab_pages; /* a page is as much of a slab as is turned into values at once */

    /* The planes of one placement that are solved here, which are numbered from 0. */
    int32_t first_plane, planes, ghost_count;
    plane_steps *white_steps;
    ghost_plane *ghosts;
    int32_t *first_ghost; /* by the table's plane, or -1 */
    /* If there is one layer: for each symmetry of a ghost, the image of each byte of a word. */
    uint64_t (*byte_images[MNTB_SYMMETRIES])[256];

    /* Lines, by layer: the squares other than the fast man's. */
    uint64_t *without;
    uint64_t *on_king; /* and the fast man's square alone. It has a line of padding at each end */
    /* Lines of zeros, and of ones. From one_hot - s, a line has ones in word s alone. */
    uint64_t *constants;
    const uint64_t *zeros, *ones, *one_hot;
    king_steps *black_steps; /* by layer */
    fast_moves fast_moves;
    slow_moves slow_moves[MNTB_MAX_MEN];
} general_shape;

/* The planes that one of so many MPI ranks solves. With pawns, each solves whole placements. */
plane_range planes_of_rank(const mntb_general_layout *layout, int rank, int ranks);

/* Fails with MNTB_OUT_OF_MEMORY or MNTB_OVER_LIMIT, and must be freed even then. */
mntb_status general_shape_init(general_shape *shape, const mntb_ending *ending,
                               const general_kernel *kernel, int rank, int ranks);
void general_shape_free(general_shape *shape);

static inline int colour_of(const general_shape *shape, int man)
{
    return mntb_colour_of_man(shape->layout.ending.material, man);
}

static inline size_t stack_words(const general_shape *shape)
{
    return (size_t)shape->layers * shape->pitch;
}

/* The values of a stack, with one side to move. */
static inline size_t stack_values(const general_shape *shape)
{
    return (size_t)shape->area * (size_t)shape->area;
}

static inline size_t page_values(const general_shape *shape)
{
    return shape->page_stacks * stack_values(shape);
}

/* The squares of the men that a stack fixes. The other two are anywhere. */
typedef struct stack_men {
    int32_t squares[MNTB_MAX_MEN];
} stack_men;

/* Puts the slow men where the stack of this number in its plane has them. */
static inline void place_slow_men(const general_shape *shape, size_t stack, stack_men *men)
{
    uint32_t rest = (uint32_t)stack;
    for (int i = 0; i < shape->slow_count; i++, rest /= (uint32_t)shape->area)
        men->squares[shape->slow[i]] = (int32_t)(rest % (uint32_t)shape->area);
}

/* The number in its plane of the stack that is solved for these men, in whatever order like men
 * come. Like men are neighbours among the slow men. */
static inline size_t stack_of(const general_shape *shape, stack_men men)
{
    for (int i = 1; shape->has_like_men && i < shape->slow_count; i++)
        for (int man = shape->slow[i]; shape->follows_a_like[man]; man--) {
            int32_t low = men.squares[man - 1], high = men.squares[man];
            men.squares[man - 1] = low < high ? low : high;
            men.squares[man] = low < high ? high : low;
        }
    size_t stack = 0;
    for (int i = 0; i < shape->slow_count; i++)
        stack += (size_t)men.squares[shape->slow[i]] * shape->strides[shape->slow[i]];
    return stack;
}

static inline bool stack_is_solved(const general_shape *shape, const stack_men *men)
{
    bool rising = true;
    for (int i = 1; shape->has_like_men && i < shape->slow_count; i++) {
        int man = shape->slow[i];
        rising &= !shape->follows_a_like[man] || men->squares[man - 1] <= men->squares[man];
    }
    return rising;
}

/* Whether the fixed men, less `ignored`, who may be -1, are all on different squares. */
static inline bool stand_apart(const general_shape *shape, const stack_men *men, int ignored)
{
    bool apart = true;
    for (int i = 1; i < shape->fixed_count; i++)
        for (int j = 0; j < i; j++) {
            int a = shape->fixed[i], b = shape->fixed[j];
            apart &= men->squares[a] != men->squares[b] || a == ignored || b == ignored;
        }
    return apart;
}

#endif

/* The operations on sets, which are compiled once for each instruction set.
 * Each writes `out`, which has room for any set and is none of the inputs. */
#ifndef MNTB_RETROGRADE_KRK_KERNEL_H
#define MNTB_RETROGRADE_KRK_KERNEL_H

#include "chess/symmetry.h"
#include "retrograde/krk/set.h"

typedef struct king_pair {
    mntb_square white, black;
} king_pair;

typedef struct history history;
typedef struct grid_canvas grid_canvas;

typedef struct solve_kernel {
    const char *name;

    /* The squares from which the rook gives check. */
    void (*checks)(const set_shape *shape, king_pair kings, rook_set *out);

    /* The squares that are not in `set`. */
    void (*complement)(const set_shape *shape, king_pair kings, const rook_set *set, rook_set *out);

    /* The squares that are in all of the sets, of which there is one for each king step. */
    void (*intersect)(const set_shape *shape, king_pair kings, const rook_set *const *sets,
                      rook_set *out);

    /* The squares that are in any of the sets: one for each king step, and two more. */
    void (*unite)(const set_shape *shape, king_pair kings, const rook_set *const *sets,
                  rook_set *out);

    /* The squares from which the rook can move into `targets`, and perhaps some that give check
     * or hold a king. The result is fit only to be an input of `unite`. */
    void (*rook_origins)(const set_shape *shape, king_pair kings, const rook_set *targets,
                         rook_set *out);

    /* The image of a set, but for its king. False if it takes the slower way of rows.h. */
    bool (*reflect)(const set_shape *shape, mntb_symmetry symmetry, const rook_set *set,
                    rook_set *out);

    /* Fills in the cells of a grid from the won sets that a pair has had. */
    void (*paint)(const set_shape *shape, const history *past, const grid_canvas *canvas);
} solve_kernel;

/* NULL means $MNTB_KERNEL, or else the fastest. */
mntb_status solve_choose_kernel(const char *name, const solve_kernel **kernel, mntb_error *error);

extern const solve_kernel solve_portable_kernel, solve_avx2_kernel;

#endif

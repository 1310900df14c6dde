/* A *kernel* is the operations on sets, compiled for one instruction set and one form of board. All
 * kernels give the same sets. Each operation writes `out`, which has room for any set and is none
 * of the inputs. */
#ifndef MNTB_SOLVE_KRK_KERNEL_H
#define MNTB_SOLVE_KRK_KERNEL_H

#include "chess/symmetry.h"
#include "solve/krk/set.h"

typedef struct king_pair {
    mntb_square white, black;
} king_pair;

typedef struct history history;
typedef struct history_stage history_stage;
typedef struct grid_canvas grid_canvas;
typedef struct black_half black_half;
typedef struct white_half white_half;

enum {
    WON_BEFORE = MNTB_KING_STEPS,
    ROOK_TARGETS,
    UNITED_SETS
};

typedef struct solve_kernel {
    /* The squares from which the rook gives check. */
    void (*checks)(const set_shape *shape, king_pair kings, rook_set *out);

    /* The squares that are not in `set`. */
    void (*complement)(const set_shape *shape, king_pair kings, const rook_set *set, rook_set *out);

    /* The squares that are in all of the sets, of which there is one for each king step. */
    void (*intersect)(const set_shape *shape, king_pair kings, const rook_set *const *sets,
                      rook_set *out);

    /* The squares that are in any of the sets, of which there is one for each king step, and then
     * WON_BEFORE; and those on the rook's lines to ROOK_TARGETS. A target itself is left out unless
     * another set holds it, since the rook cannot pass. Returns whether none was left out. `vacant`
     * is the board's mask without Black's king. */
    bool (*unite)(const set_shape *shape, king_pair kings, const uint8_t *vacant,
                  const rook_set *const *sets, rook_set *out);

    /* The squares from which the rook can move into `targets`, and perhaps some that give check. */
    void (*rook_origins)(const set_shape *shape, king_pair kings, const rook_set *targets,
                         rook_set *out);

    /* The mirror image of a set. False if this kernel cannot make it, and rows.h must. */
    bool (*reflect)(const set_shape *shape, mntb_symmetry symmetry, const rook_set *set,
                    rook_set *out);

    /* Fills in all of a stage but its moves. It may use a vector past the end. `room` has
     * stage_room_words. */
    void (*make_stage)(const set_shape *shape, const rook_set *set, uint16_t *room,
                       history_stage *stage);

    /* Fills in the cells of a grid from the won sets that a pair has had. */
    void (*paint)(const history *past, const grid_canvas *canvas);

    /* The set's squares on one file. */
    uint32_t (*count_on_file)(const set_shape *shape, const rook_set *set, int file);

    /* The loops of the two halves of a level. False if memory ran out. */
    bool (*visit_black_pairs)(const black_half *half);
    bool (*visit_white_pairs)(white_half *half);
} solve_kernel;

/* NULL means $MNTB_KERNEL, or else the fastest. */
mntb_status solve_choose_kernel(const char *name, const set_shape *shape,
                                const solve_kernel **kernel, mntb_error *error);

const solve_kernel *solve_portable_kernel(const set_shape *shape);
const solve_kernel *solve_avx2_kernel(const set_shape *shape);
const solve_kernel *solve_avx512_kernel(const set_shape *shape);

#endif

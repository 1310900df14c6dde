/* Compiles a kernel's operations for each form, and defines `kernel_for`, which chooses among them.
 * The kernel's file first defines MORE_FORMS, which may list some with a constant size of lane. */
#ifndef MNTB_SOLVE_KRK_KERNEL_TABLE_H
#define MNTB_SOLVE_KRK_KERNEL_TABLE_H

#include "solve/krk/kernel_black.h"
#include "solve/krk/kernel_grid.h"
#include "solve/krk/kernel_reflect.h"
#include "solve/krk/kernel_rook.h"
#include "solve/krk/kernel_stage.h"
#include "solve/krk/kernel_white.h"

/* A form's name, and its lane's bits, band's vectors, words of cuts and dense bands. The first that
 * fits a board is taken, and 0 for any of the first three fits all. */
#define FORMS(FORM)                                                                                \
    MORE_FORMS(FORM)                                                                               \
    FORM(dense_1, 0, 1, 1, 1)                                                                      \
    FORM(dense_2, 0, 1, 1, 2)                                                                      \
    FORM(dense_3, 0, 1, 1, 3)                                                                      \
    FORM(dense_4, 0, 1, 1, 4)                                                                      \
    FORM(small, 0, 1, 1, 0)                                                                        \
    FORM(tall, 0, 1, 0, 0)                                                                         \
    FORM(wide, 0, 0, 0, 0)

INLINE form form_with(const set_shape *shape, int lane_bits, int vectors, int words,
                      int dense_bands)
{
    return (form){shape, lane_bits ? lane_bits : shape->lane_bits,
                  vectors ? vectors : shape->band_vectors, words ? words : shape->cut_words,
                  dense_bands};
}

#define DEFINE_FORM(name, ...)                                                                     \
    static void checks_##name(const set_shape *shape, king_pair kings, rook_set *out)              \
    {                                                                                              \
        write_checks(form_with(shape, __VA_ARGS__), kings, out);                                   \
    }                                                                                              \
    static void complement_##name(const set_shape *shape, king_pair kings, const rook_set *set,    \
                                  rook_set *out)                                                   \
    {                                                                                              \
        write_complement(form_with(shape, __VA_ARGS__), kings, set, out);                          \
    }                                                                                              \
    static void intersect_##name(const set_shape *shape, king_pair kings,                          \
                                 const rook_set *const *sets, rook_set *out)                       \
    {                                                                                              \
        write_intersection(form_with(shape, __VA_ARGS__), kings, NULL, false, sets, out);          \
    }                                                                                              \
    static bool unite_##name(const set_shape *shape, king_pair kings, const uint8_t *vacant,       \
                             const rook_set *const *sets, rook_set *out)                           \
    {                                                                                              \
        return write_union(form_with(shape, __VA_ARGS__), kings, vacant, sets, out);               \
    }                                                                                              \
    static void rook_origins_##name(const set_shape *shape, king_pair kings,                       \
                                    const rook_set *targets, rook_set *out)                        \
    {                                                                                              \
        write_rook_origins(form_with(shape, __VA_ARGS__), kings, targets, out);                    \
    }                                                                                              \
    static bool reflect_##name(const set_shape *shape, mntb_symmetry symmetry,                     \
                               const rook_set *set, rook_set *out)                                 \
    {                                                                                              \
        return write_image(form_with(shape, __VA_ARGS__), symmetry, set, out);                     \
    }                                                                                              \
    static void make_stage_##name(const set_shape *shape, const rook_set *set, uint16_t *room,     \
                                  history_stage *stage)                                            \
    {                                                                                              \
        write_stage(form_with(shape, __VA_ARGS__), set, room, stage);                              \
    }                                                                                              \
    static uint32_t count_on_file_##name(const set_shape *shape, const rook_set *set, int file)    \
    {                                                                                              \
        return count_on_file(form_with(shape, __VA_ARGS__), set, file);                            \
    }                                                                                              \
    static bool visit_black_##name(const black_half *half)                                         \
    {                                                                                              \
        return visit_black_pairs(form_with(half->work->shape, __VA_ARGS__), half);                 \
    }                                                                                              \
    static bool visit_white_##name(white_half *half)                                               \
    {                                                                                              \
        return visit_white_pairs(form_with(half->work->shape, __VA_ARGS__), half);                 \
    }                                                                                              \
    static const solve_kernel name = {                                                             \
        checks_##name,        complement_##name,  intersect_##name,  unite_##name,                 \
        rook_origins_##name,  reflect_##name,     make_stage_##name, paint,                        \
        count_on_file_##name, visit_black_##name, visit_white_##name};

FORMS(DEFINE_FORM)

static bool fits(const set_shape *shape, int lane_bits, int vectors, int words, int dense_bands)
{
    form f = form_with(shape, lane_bits, vectors, words, dense_bands);
    return f.lane_bits == shape->lane_bits && f.vectors == shape->band_vectors &&
           f.words == shape->cut_words && f.dense_bands == (shape->dense ? shape->bands : 0);
}

#define TAKE_IF_IT_FITS(name, ...) fits(shape, __VA_ARGS__) ? &(name):

static const solve_kernel *kernel_for(const set_shape *shape)
{
    return FORMS(TAKE_IF_IT_FITS) NULL;
}

#endif

#ifndef MNTB_TESTS_CHESS_SUPPORT_H
#define MNTB_TESTS_CHESS_SUPPORT_H

#include "base/random.h"
#include "chess/betza.h"
#include "chess/builtin.h"
#include "notation/notation.h"

#include <criterion/criterion.h>
#include <stdio.h>

static inline const mntb_variant *builtin(const char *name)
{
    const mntb_variant *variant;
    cr_assert_eq(mntb_find_variant(name, &variant, NULL), MNTB_OK, "%s", name);
    return variant;
}

static inline mntb_position position_of(const mntb_variant *variant, const char *text)
{
    mntb_position position;
    mntb_error error;
    cr_assert_eq(mntb_parse_variant_position(variant, text, NULL, &position, &error), MNTB_OK,
                 "%s: %s", text, error.message);
    return position;
}

static inline bool moves_as(const mntb_movement *movement, const char *betza)
{
    mntb_step steps[MNTB_MAX_STEPS];
    mntb_movement read;
    return mntb_read_betza(betza, steps, &read, NULL) == MNTB_OK &&
           !mntb_compare_movements(movement, &read);
}

#endif

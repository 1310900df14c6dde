/* Plans for the tests. */
#ifndef MNTB_TESTS_PLANS_H
#define MNTB_TESTS_PLANS_H

#include "generate/endings.h"
#include "generate/plan.h"

#include <criterion/criterion.h>
#include <string.h>

static inline mntb_ending ending_named(const char *material, int files, int ranks)
{
    mntb_ending ending = {.board = {files, ranks}, .variant = &mntb_orthodox};
    cr_assert_eq(
        mntb_read_material(material, strlen(material), ending.variant, &ending.material, NULL),
        MNTB_OK);
    return ending;
}

/* Of KRvK if `men` is 0. */
static inline batch_plan plan_of(const mntb_board *boards, size_t count, int men,
                                 plan_limits limits)
{
    mntb_material krk = mntb_krk_ending(boards[0]).material;
    ending_choice choice = {&mntb_orthodox, boards, count, &krk, !men, men, false};
    ending_list list;
    batch_plan plan;
    cr_assert_eq(endings_list(&choice, &list, NULL), MNTB_OK);
    cr_assert_eq(plan_make(&plan, list.endings, list.count, true, limits, NULL), MNTB_OK);
    free(list.endings);
    return plan;
}

#endif

/* From what a user names (boards, materials, a metric and a rule) to the endings of tables. */
#ifndef MNTB_GENERATE_ENDINGS_H
#define MNTB_GENERATE_ENDINGS_H

#include "chess/ending.h"

#include <mntb/generate.h>

typedef struct ending_choice {
    const mntb_variant *variant;
    const mntb_board *boards;
    size_t board_count;
    const mntb_material *materials;
    size_t material_count;
    int men;      /* unless 0, also every material of up to so many that a board has room for */
    bool any_krk; /* KRvK may have a board past the limits, because it will not be solved there */
} ending_choice;

typedef struct ending_list {
    mntb_ending *endings; /* the caller frees */
    size_t count;
} ending_list;

/* The DTM endings, material by material, and as they were asked for. Names the cause if one of them
 * can have no table. On failure the list is empty. */
mntb_status endings_list(const ending_choice *choice, ending_list *list, mntb_error *error);

/* The tables that give one material's metrics: the DTM table comes first, and none comes twice. */
typedef struct metric_endings {
    mntb_ending endings[2];
    size_t count;
} metric_endings;

/* The ending's own rule is ignored. */
metric_endings endings_of_metric(const mntb_ending *ending, mntb_metric metric,
                                 mntb_count_rule rule);

/* The same for many endings, each under what `rule` means on its board. */
mntb_status endings_of_metric_for_all(const mntb_ending *endings, size_t count, mntb_metric metric,
                                      mntb_rule rule, ending_list *list, mntb_error *error);

/* The rule by which the public calls and --rule name a DTZ ending: MNTB_OWN_RULE if that will do,
 * and for a DTM ending. */
mntb_rule endings_rule_of(const mntb_ending *ending);

#endif

/* The endings that a batch is asked for. */
#ifndef MNTB_GENERATE_ENDINGS_H
#define MNTB_GENERATE_ENDINGS_H

#include "chess/ending.h"

#include <mntb/generate.h>

/* The tables that give one material's metrics: the DTM table comes first, and none comes twice. */
typedef struct metric_endings {
    mntb_ending endings[2];
    size_t count;
} metric_endings;

/* The ending's own rule is ignored. */
metric_endings endings_of_metric(const mntb_ending *ending, mntb_metric metric,
                                 mntb_count_rule rule);

/* The rule by which the public calls and --rule name an ending's table. */
mntb_rule endings_rule_of(const mntb_ending *ending);

typedef struct ending_choice {
    const mntb_variant *variant;
    const mntb_board *boards;
    size_t board_count;
    const mntb_material *materials;
    size_t material_count;
    int men; /* unless 0, also every material of up to so many that a board has room for */
} ending_choice;

typedef struct ending_list {
    mntb_ending *endings; /* material by material, and as they were asked for; the caller frees */
    size_t count;
} ending_list;

/* Names the cause if one of them can have no table. On failure the list is empty. */
mntb_status endings_list(const ending_choice *choice, ending_list *list, mntb_error *error);

#endif

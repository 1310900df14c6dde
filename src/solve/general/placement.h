/* The course of one placement's solving, which can pause between any two slabs and go on later. */
#ifndef MNTB_SOLVE_GENERAL_PLACEMENT_H
#define MNTB_SOLVE_GENERAL_PLACEMENT_H

#include "solve/general/sets.h"
#include "solve/solver.h"

typedef enum placement_phase {
    PLACEMENT_WAITING,
    PLACEMENT_CLEARING, /* the ghosts, before Black's start */
    PLACEMENT_STARTING,
    PLACEMENT_STEPPING,
    PLACEMENT_CLOSING, /* the journals */
    PLACEMENT_SOLVED
} placement_phase;

/* Plain data, so that a checkpoint can copy it. */
typedef struct placement_course {
    placement_phase phase;
    size_t slabs_done; /* in this phase */
    int64_t work_counted;
    int32_t greatest_value;
    mntb_longest_win longest[2];
} placement_course;

typedef struct placement {
    placement_course course;
    placement_sets sets; /* its arrays exist only while it is being solved */
} placement;

static inline bool placement_is_open(const placement *self)
{
    return self->course.phase != PLACEMENT_WAITING && self->course.phase != PLACEMENT_SOLVED;
}

/* Works until it is solved, or the crew pauses or stops. `work` is its share of ALL_THE_WORK. All
 * the ranks of the team call this together, and return together. */
void placement_advance(placement *self, general_worker *worker, const mntb_team *team,
                       int64_t work);

/* Keeps the longer win. Between equal ones the choice does not depend on their order. */
void keep_longer_win(mntb_longest_win *kept, const mntb_longest_win *other);

#endif

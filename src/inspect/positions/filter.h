/* Which positions of a table are wanted. */
#ifndef MNTB_POSITIONS_FILTER_H
#define MNTB_POSITIONS_FILTER_H

#include "inspect/positions/view.h"

/* All zeros passes every legal position. */
typedef struct position_filter {
    unsigned sides;    /* a bit for each colour that may be to move; 0: either */
    unsigned outcomes; /* a bit for each, by outcome_bit; 0: any */
    bool by_distance;  /* from least_plies to most_plies, and so no draw */
    int32_t least_plies, most_plies;
    bool longest;    /* White's longest wins, unless the side or the outcome asks for others */
    bool zugzwang;   /* each side would do better if the other had to move */
    bool classes;    /* of symmetric positions, only the first by White's king and then Black's */
    uint64_t sample; /* so many of those that pass, all equally likely; 0: every one */
    uint64_t seed;
} position_filter;

static inline unsigned outcome_bit(mntb_outcome outcome)
{
    return 1U << (outcome - MNTB_LOSS);
}

/* Fills in the defaults, and settles what the table's statistics can. Afterwards `sides` has only
 * the sides that are worth reading, which may be neither. */
void narrow_filter(const table_view *view, position_filter *filter);

/* These two are for a narrowed filter. The first ignores `zugzwang` and `classes`. */
uint64_t count_passing(const table_view *view, const position_filter *filter);

static inline bool filter_passes(const position_filter *filter, int32_t plies)
{
    return plies != MNTB_SLICE_ILLEGAL && filter->outcomes & outcome_bit(outcome_of_plies(plies)) &&
           (!filter->by_distance || (plies >= filter->least_plies && plies <= filter->most_plies));
}

#endif

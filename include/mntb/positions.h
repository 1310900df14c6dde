/* Listing the positions of a table that pass some filters. It is part of libmntb-generate. */
#ifndef MNTB_POSITIONS_H
#define MNTB_POSITIONS_H

#include <mntb/generate.h>

#ifdef __cplusplus
extern "C" {
#endif

/* For a filter's `results`: one result, or an outcome whether it is cursed or not. */
#define MNTB_RESULT_BIT(result) (1U << ((result) + 2))
#define MNTB_OUTCOME_BITS(outcome) (MNTB_RESULT_BIT(outcome) | MNTB_RESULT_BIT(2 * (outcome)))

#define MNTB_MAX_ONLY_MOVES 100

/* All zeros passes every legal position. Results are for the side to move. With MNTB_DTZ they are
 * those of the rule from a fresh clock, and a distance is the |DTZ|; otherwise no rule applies. */
typedef struct mntb_position_filter {
    uint32_t sides;      /* 1 << colour, for each that may be to move; 0: either */
    uint32_t results;    /* 0: any */
    int32_t by_distance; /* from least_plies to most_plies, and so no draw */
    int32_t least_plies, most_plies;
    int32_t longest;    /* White's longest wins, unless the side or the results ask for others */
    int32_t zugzwang;   /* each side would do better if the other had to move */
    int32_t full_point; /* a zugzwang in which whoever moves loses */
    /* The side to move must find at least so many only moves in a row, against some choice of the
     * best replies. This needs the tables of the smaller endings too. */
    int32_t only_moves;
    int32_t classes; /* of symmetric positions, only the first by White's king and then Black's */
    uint64_t sample; /* so many of those that pass, all equally likely; 0: every one */
    uint64_t seed;
} mntb_position_filter;

typedef struct mntb_position_sink {
    /* `value` is as in mntb_probe_slice, or with MNTB_DTZ mntb_probe_dtz_slice. Returning 0 ends
     * the listing, which is no failure. */
    int (*take)(void *context, const mntb_position *position, int32_t value);
    void *context;
} mntb_position_sink;

/* White is the side that `table` names first. The order is the same on every run. Of the options,
 * which may be NULL, it reads the metric, the rule and the progress. It solves no table. */
MNTB_API mntb_status mntb_list_positions(mntb_tablebase *tablebase, const mntb_table_id *table,
                                         const mntb_position_filter *filter,
                                         const mntb_generate_options *options,
                                         mntb_position_sink sink, mntb_error *error);

#ifdef __cplusplus
}
#endif

#endif

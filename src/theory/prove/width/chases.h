/* White may start a chase towards either end of the board. These give both chases' values less the
 * board's length, so that they can be compared with the opening's. */
#ifndef MNTB_PROVE_WIDTH_CHASES_H
#define MNTB_PROVE_WIDTH_CHASES_H

#include "theory/prove/width/classes.h"

typedef struct prove_chases {
    prove_view toward[2];
    int saved[2]; /* the board's length less the ranks ahead of White's king */
} prove_chases;

static inline prove_chases prove_chases_of(prove_table *chase, prove_frame frame)
{
    return (prove_chases){{prove_view_of(chase, frame), prove_view_upside_down(chase, frame)},
                          {frame.white + 1, frame.ranks - frame.white}};
}

/* Lowers the slice wherever a chase is quicker. */
static inline void prove_take_chases(const prove_chases *chases, prove_king_files files,
                                     prove_row *slice)
{
    const prove_row no_overflow = row_of(INT8_MIN + PROVE_MAX_RANKS), never = row_of(VALUE_NEVER);
    prove_row chase[PROVE_MAX_RANKS];
    for (int end = 0; end < 2; end++) {
        prove_load(&chases->toward[end], files, chase);
        for (int rank = 0; rank < chases->toward[end].ranks; rank++) {
            prove_row value = row_max(chase[rank], no_overflow);
            value -= row_of(chases->saved[end]) & (value != never);
            slice[rank] = row_min(slice[rank], value);
        }
    }
}

#endif

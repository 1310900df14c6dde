/* Who controls a king's field: its square and the neighbours. */
#ifndef MNTB_DIRECTMATE_CONTROL_H
#define MNTB_DIRECTMATE_CONTROL_H

#include "chess/rules.h"

enum {
    FIELD_MAX_SQUARES = 1 + MNTB_KING_STEPS
};

typedef enum control_effect {
    EFFECT_NONE,
    EFFECT_CONTROLS,
    EFFECT_THROUGH_KING, /* it controls the square once the king has left the line */
    EFFECT_BLOCKS        /* the king's own piece stands there */
} control_effect;

typedef struct control_row {
    mntb_piece piece;
    control_effect effects[FIELD_MAX_SQUARES];
} control_row;

typedef enum control_verdict {
    VERDICT_NONE,
    VERDICT_CHECK,
    VERDICT_MATE,
    VERDICT_STALEMATE
} control_verdict;

typedef struct control_table {
    int colour; /* of the king */
    int square_count, row_count, flight_count;
    mntb_square squares[FIELD_MAX_SQUARES]; /* the king's own first */
    control_row rows[MNTB_MAX_PIECES];      /* the attackers, then the king's other pieces */
    int totals[FIELD_MAX_SQUARES];          /* the pieces with any effect */
    mntb_square flights[FIELD_MAX_SQUARES];
    control_verdict verdict;
} control_table;

void control_tabulate(const mntb_position *position, int colour, control_table *table);

#endif

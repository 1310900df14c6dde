/* The record of the rules that bear on an ending, which is a table's identity together with its
 * letters and its board (docs/format-general.md). Equal records mean equal values. */
#ifndef MNTB_CHESS_ENDING_RECORD_H
#define MNTB_CHESS_ENDING_RECORD_H

#include "chess/ending.h"

enum {
    MNTB_MAX_RECORDED_PIECES = MNTB_MAX_MEN - 2 + MNTB_MAX_PROMOTIONS,
    MNTB_MAX_PIECE_RECORD = 4 + 4 * MNTB_MAX_STEPS
};

/* A record's first byte. */
enum {
    MNTB_ORTHODOX_RECORD = 0,
    MNTB_PLAIN_RECORD = 1,
    MNTB_LIMITS_RECORD = 2 /* each promotion limit is followed by the men that it counts */
};

/* The flags of the pawns' rules. */
enum {
    MNTB_RECORD_EN_PASSANT = 1,
    MNTB_RECORD_MAY_STAY_A_PAWN = 2,
    MNTB_RECORD_DOUBLE_STEP_RANK = 4 /* added for each rank of the double step but the first */
};

typedef struct mntb_rules_record {
    size_t size;
    uint8_t bytes[8 + MNTB_MAX_RECORDED_PIECES * MNTB_MAX_PIECE_RECORD];
} mntb_rules_record;

/* Without `name_men` it is the record that release 1.1.0 wrote, in which a promotion limit does
 * not say whom it counts. */
void mntb_record_rules(const mntb_ending *ending, bool name_men, mntb_rules_record *record);

int mntb_compare_records(const mntb_rules_record *a, const mntb_rules_record *b);

/* Bit i is set if man i is of this kind, and his side has a pawn. */
unsigned mntb_men_beside_pawns(mntb_material material, int kind);

#endif

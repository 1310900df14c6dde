/* The plain solver's own reading of Makruk's and ASEAN's counts, after Fairy-Stockfish. */
#ifndef MNTB_PLAIN_COUNTS_H
#define MNTB_PLAIN_COUNTS_H

#include "plain/rules.h"

/* In plies. The game is drawn once `count` is above `limit`, unless that position is checkmate. */
typedef struct plain_count {
    int limit; /* 0 if no count runs */
    int count;
} plain_count;

int plain_men_of(const plain_position *position, int colour);

/* The count that the material starts. */
plain_count plain_first_count(const plain_position *position, mntb_counting counting);

/* Whether a move starts a count, or replaces the one that is `running`. */
bool plain_starts_count(const plain_position *before, bool running, const plain_position *after,
                        mntb_counting counting);

#endif

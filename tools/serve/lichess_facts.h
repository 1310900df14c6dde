/* What Lichess's tablebase server says of a position, and the order in which it lists moves. */
#ifndef MNTB_SERVE_LICHESS_FACTS_H
#define MNTB_SERVE_LICHESS_FACTS_H

#include "chess/rules.h"

/* For the side to move, from the worst. The opponent's is the negative. */
typedef enum category {
    CATEGORY_LOSS = -3,
    CATEGORY_MAYBE_LOSS,
    CATEGORY_BLESSED_LOSS,
    CATEGORY_DRAW,
    CATEGORY_CURSED_WIN,
    CATEGORY_MAYBE_WIN,
    CATEGORY_WIN,
    CATEGORY_UNKNOWN
} category;

const char *category_name(category value);

enum {
    NO_DISTANCE = INT32_MIN
};

typedef struct facts {
    category category;
    int32_t dtm, dtz; /* plies, negative for the loser; or NO_DISTANCE */
    bool checkmate, stalemate, insufficient_material;
} facts;

/* `value` is NULL if no table knows it. `expired`: before the last move, a draw could be claimed.
 */
facts facts_of(mntb_tablebase *tablebase, const mntb_position *position, const mntb_value *value,
               bool expired);

/* Whether a draw could be claimed in the position, or so many plies before it. */
bool count_has_expired(const mntb_position *position, int plies_ago);

typedef struct listed_move {
    mntb_move move;
    size_t rank; /* in the library's order, which settles ties */
    bool zeroing, conversion;
    int captured; /* a kind, or MNTB_NO_PIECE */
    facts after;
} listed_move;

listed_move describe_move(mntb_tablebase *tablebase, const mntb_position *position,
                          mntb_ranked_move ranked, size_t rank);

/* Best first. */
void sort_moves(listed_move *moves, size_t count);

#endif

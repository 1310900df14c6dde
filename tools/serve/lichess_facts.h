/* What Lichess's tablebase server says of a position, and the orders in which it puts moves. Both
 * follow the source of lila-tablebase, and of the shakmaty-syzygy library that it probes with. */
#ifndef MNTB_SERVE_LICHESS_FACTS_H
#define MNTB_SERVE_LICHESS_FACTS_H

#include "exchange.h"

/* For the side to move, in the order in which moves that lead to them are listed. */
typedef enum category {
    CATEGORY_LOSS,
    CATEGORY_UNKNOWN,
    CATEGORY_MAYBE_LOSS, /* the DTZ table is missing, so the loss may be blessed */
    CATEGORY_BLESSED_LOSS,
    CATEGORY_DRAW,
    CATEGORY_CURSED_WIN,
    CATEGORY_MAYBE_WIN,
    CATEGORY_WIN
} category;

const char *category_name(category value);
category opposite_category(category value);

typedef struct facts {
    category category;
    int32_t dtm, dtz; /* plies, negative for the loser; or NO_NUMBER */
    bool checkmate, stalemate, insufficient_material;
} facts;

/* These two need the tables of tables_open_for_moves. */

mntb_status describe_position(exchange *request, const mntb_position *position, facts *known);

typedef struct listed_move {
    mntb_move move;
    size_t order; /* in which it was generated, which settles ties */
    bool zeroing, conversion;
    bool restarts_count; /* `zeroing`, but false where there is no count to restart */
    bool is_cursed;      /* whether the position after it is, even from a fresh count */
    int captured;        /* a kind, or MNTB_NO_PIECE */
    facts after;
} listed_move;

/* Fills the buffer with every legal move, best first. */
mntb_status lichess_list_moves(exchange *request, const mntb_position *position, mntb_buffer *list);

/* Of a list that is not empty: the move that hurries to the next zeroing move, or puts it off. */
const listed_move *mainline_move(const mntb_buffer *list);

#endif

/* The board as an array, for a search: who stands on a square, and which kinds can reach it. */
#ifndef MNTB_CHESS_MAILBOX_H
#define MNTB_CHESS_MAILBOX_H

#include "chess/variant.h"

enum {
    MNTB_VACANT = MNTB_MAX_PIECES,
    MNTB_WALL /* round the board, and too thick to leap */
};

typedef struct mntb_mailbox {
    uint8_t *cells;  /* from a1: an index into the position's pieces, MNTB_VACANT or MNTB_WALL */
    uint32_t *reach; /* by the offset between two squares: a bit for each kind that covers it */
    int stride, reach_stride;
} mntb_mailbox;

/* For a legal position. Free it with free(). NULL if there is not enough memory. */
mntb_mailbox *mntb_new_mailbox(const mntb_position *position);

static inline uint8_t *mntb_cell_at(const mntb_mailbox *mailbox, mntb_square square)
{
    return &mailbox->cells[square.rank * mailbox->stride + square.file];
}

/* False only if no piece of the kind, of either colour, could go so far on an empty board. */
static inline bool mntb_may_reach(const mntb_mailbox *mailbox, int kind, int across, int up)
{
    return mailbox->reach[up * mailbox->reach_stride + across] >> (kind & 31) & 1;
}

#endif

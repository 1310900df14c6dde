/* The exhaustive search for a forced mate. */
#ifndef MNTB_DIRECTMATE_SEARCH_H
#define MNTB_DIRECTMATE_SEARCH_H

#include "base/progress.h"
#include "chess/play.h"

enum {
    SEARCH_MAX_MOVES = 100,
    SEARCH_MAX_PLIES = 2 * SEARCH_MAX_MOVES + 1
};

typedef struct search_level {
    mntb_indexed_move *moves; /* allocated when first needed */
    mntb_indexed_move killer; /* the last move that worked at this depth */
} search_level;

typedef struct mate_search {
    mntb_position position; /* in play, with each side's pieces together and its king first */
    mntb_play play;
    size_t most_moves;    /* in any position */
    bool has_long_riders; /* whose lines are not a queen's */
    struct search_entry *table;
    size_t table_mask;
    search_level levels[SEARCH_MAX_PLIES];
    mntb_progress progress;
    char stage[48]; /* these two are for the progress, and the caller sets them */
    double fraction;
    size_t work;
    mntb_status status; /* once it is not MNTB_OK, answers mean nothing */
} mate_search;

/* `length`, in moves, sizes the transposition table. Close the search even if this fails. It must
 * stay where it is. */
bool search_open(mate_search *search, const mntb_position *position, int length,
                 mntb_progress progress);
void search_close(mate_search *search);

/* Whether the side to move mates within `moves` moves. */
bool search_mates(mate_search *search, int moves);

/* Whether the side to move is mated now, or within `moves` more of the other side's moves. */
bool search_is_mated(mate_search *search, int moves);

#endif

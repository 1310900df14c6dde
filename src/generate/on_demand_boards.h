/* The open boards of a table cache. Each has a tablebase, and is charged for its solved tables and
 * its decoded blocks. The charges add up to no more than the set's memory. A board that nobody
 * refers to is *idle*, and may be emptied or closed to make room. The caller holds the lock. */
#ifndef MNTB_GENERATE_ON_DEMAND_BOARDS_H
#define MNTB_GENERATE_ON_DEMAND_BOARDS_H

#include "chess/ending.h"

enum {
    MAX_CACHED_BOARDS = 128,
    LEAST_BLOCK_BYTES = 256 << 10
};

typedef struct cached_board {
    mntb_board board;          /* upright */
    mntb_tablebase *tablebase; /* NULL if the place is vacant */
    mntb_buffer ready;         /* the names of the endings that it is known to answer */
    uint64_t table_bytes;      /* tables solved, and solves that are running */
    uint64_t block_bytes;      /* the limit of its cache of decoded blocks */
    uint64_t last_use;
    int references;
    bool solved_in_part; /* a request has had only one of its two metrics solved */
} cached_board;

typedef struct board_set {
    const char *search_path;
    uint64_t memory, uses;
    cached_board boards[MAX_CACHED_BOARDS];
} board_set;

/* Finds the board or opens it. NULL if there is no room. */
cached_board *boards_open(board_set *set, mntb_board board);

/* Frees memory until so many more bytes fit: first the decoded blocks of boards that have no
 * references, and then those boards themselves. If that would not be enough, it frees none. */
bool boards_make_room(board_set *set, uint64_t bytes);

/* Raises the limit of the board's decoded blocks towards `bytes`, as far as that closes no board.
 * The board must have a reference. */
void boards_grow_blocks(board_set *set, cached_board *board, uint64_t bytes);

bool boards_is_ready(const cached_board *board, const mntb_ending_name *name);
void boards_mark_ready(cached_board *board, const mntb_ending_name *name);

void boards_close_all(board_set *set);

#endif

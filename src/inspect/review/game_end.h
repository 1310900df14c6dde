/* When the rules end a game. Repetition and the count draw it at once: nobody has to claim. */
#ifndef MNTB_REVIEW_GAME_END_H
#define MNTB_REVIEW_GAME_END_H

#include "base/buffer.h"

#include <mntb/mntb.h>

typedef enum game_end {
    GAME_GOES_ON,
    GAME_CHECKMATE,
    GAME_STALEMATE,
    GAME_MATERIAL, /* too few pieces to mate */
    GAME_COUNT,    /* the position's move-count rule */
    GAME_REPETITION
} game_end;

/* "checkmate" and so on; NULL while the game goes on. */
const char *game_end_name(game_end end);

/* The end that the position shows by itself. On the smallest boards even a lone knight may mate, so
 * the material ends no game whose `outcome`, from a table, is decisive. */
game_end end_of_position(const mntb_position *position, mntb_outcome outcome);

/* Adds the game's next position to its history, which starts as an empty buffer, and says whether
 * it has now stood three times. The caller checks `failed`, and frees the history. */
bool is_third_occurrence(mntb_buffer *history, const mntb_position *position);

#endif

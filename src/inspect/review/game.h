/* Reviewing a game: each move beside the best one, and the game as PGN with those marks. Nothing
 * here opens or solves a table. */
#ifndef MNTB_REVIEW_GAME_H
#define MNTB_REVIEW_GAME_H

#include "inspect/review/judge.h"
#include "notation/pgn.h"

typedef struct reviewed_move {
    bool is_judged; /* if not, no table answers for the position, and the rest is zeros */
    mntb_assessed_move played, best;
    move_verdict verdict;
} reviewed_move;

/* The move is legal, or null. A missing table is no failure. `ranking` is working memory, and has
 * the position's moves afterwards if the move is judged. */
mntb_status review_move(mntb_tablebase *tablebase, const mntb_position *position, mntb_move move,
                        move_ranking *ranking, reviewed_move *review, mntb_error *error);

static inline bool is_mistake(const reviewed_move *review)
{
    return review->verdict.mark >= MARK_SLOWER;
}

/* Appends the game as PGN, given a review of each move. A mistake gets a comment, and the best move
 * as a variation. The game's own annotations stay, but for a mark that the review replaces. */
void write_reviewed_game(mntb_buffer *out, const mntb_pgn_game *game, const reviewed_move *reviews);

#endif

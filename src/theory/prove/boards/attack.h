/* White's two tables. Each starts low, and is raised until every sample agrees with it. Nothing
 * here has to be trusted: the checker decides whether the result is a proof. */
#ifndef MNTB_PROVE_BOARDS_ATTACK_H
#define MNTB_PROVE_BOARDS_ATTACK_H

#include "base/progress.h"
#include "theory/prove/boards/game.h"

/* As in the certificate's header, in thirds of a move. */
typedef struct boards_attack {
    int upper, narrow;
} boards_attack;

/* Appends the chase and the turn to `cells`. */
mntb_status boards_find_attack(boards_game *game, mntb_progress progress, boards_attack *attack,
                               mntb_buffer *cells, mntb_error *error);

#endif

/* One move and its reply, played out on all the samples of two axes at once. Black's best reply is
 * worked out once for each pair of axes that White can leave him, and White's moves look it up. */
#ifndef MNTB_PROVE_BOARDS_GAME_H
#define MNTB_PROVE_BOARDS_GAME_H

#include "base/buffer.h"
#include "theory/prove/boards/axis.h"

/* Thirds of a move, less the price of the way still to go. White prefers small values. */
typedef int16_t boards_value;

enum {
    BOARDS_MOVE = 3,                      /* values are thirds of a move */
    BOARDS_SLOPE = 4,                     /* the bounds grow by this for each file of the board */
    BOARDS_FILE_PRICE = 2 * BOARDS_SLOPE, /* of driving Black back by one file */
    BOARDS_ILLEGAL = -10000,              /* with Black to move, it means mated */
    BOARDS_NEVER = 10000                  /* no bound; also a rook that Black has taken */
};

typedef struct boards_game {
    boards_axis files, ranks;
    boards_value *replied; /* for each pair of replies, the best that Black can reach */
    boards_value *scratch;
} boards_game;

/* What a move adds to the value, and the king's step back, across or forward along each axis. */
typedef struct boards_costs {
    int move, files[3], ranks[3];
} boards_costs;

/* False if memory ran out. The game must be freed in any case. */
bool boards_game_create(boards_game *game, boards_shape files, boards_shape ranks);
void boards_game_free(boards_game *game);

/* A table has a value for each pair of classes, and a last row and column for off the board. */
static inline size_t boards_cell(const boards_game *game, int file_class, int rank_class)
{
    return (size_t)file_class * (size_t)(game->ranks.class_count + 1) + (size_t)rank_class;
}

static inline size_t boards_table_size(const boards_game *game)
{
    return boards_cell(game, game->files.class_count + 1, 0);
}

/* With White to move. */
bool boards_is_legal(const boards_game *game, int file_class, int rank_class);

/* `count` tables in one allocation, in which every legal class has the value; NULL if there is no
 * memory. */
boards_value *boards_new_tables(const boards_game *game, int count, int value);

/* `after[3 * i + j]` is the table that Black reaches by step i in files and step j in ranks. */
void boards_play_black(boards_game *game, const boards_value *const after[9]);

/* Follows boards_play_black. Each class of `result` becomes the greatest, or else the least, of its
 * samples' values. Classes that are not legal get any value. */
void boards_play_white(boards_game *game, const boards_costs *costs, bool greatest,
                       boards_value *result);

/* Appends a table as the certificate has it. */
void boards_put_table(const boards_game *game, const boards_value *table, mntb_buffer *cells);

#endif

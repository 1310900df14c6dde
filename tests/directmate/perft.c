/* perft DEPTH FEN... prints, for each position, the number of games of DEPTH plies. */
#include "directmate/game.h"
#include "notation/notation.h"

#include <stdio.h>
#include <string.h>

static long long count_games(game *play, long depth, game_move *moves)
{
    if (depth == 0)
        return 1;
    long long games = 0;
    for (game_move *move = moves, *end = game_moves(play, moves); move < end; move++) {
        game_undo undo;
        if (game_make(play, *move, &undo)) {
            games += count_games(play, depth - 1, end);
            game_take_back(play, *move, &undo);
        }
    }
    return games;
}

static bool print_count(const char *fen, long depth)
{
    mntb_reading reading;
    game play;
    if (mntb_read_position(fen, strlen(fen), NULL, &reading, NULL) != MNTB_OK ||
        !game_open(&play, &reading.position))
        return false;
    game_move *moves = calloc((size_t)depth * game_most_moves(&play), sizeof *moves);
    bool done = moves && printf("%lld\n", count_games(&play, depth, moves)) > 0;
    free(moves);
    game_close(&play);
    return done;
}

int main(int argc, char **argv)
{
    for (int i = 2; i < argc; i++)
        if (!print_count(argv[i], strtol(argv[1], NULL, 10))) {
            fprintf(stderr, "cannot count %s\n", argv[i]);
            return 1;
        }
    return 0;
}

/* perft DEPTH FEN... prints, for each position, the number of games of DEPTH plies. */
#include "chess/play.h"
#include "notation/notation.h"

#include <stdio.h>

static long long count_games(mntb_play *play, long depth, mntb_indexed_move *moves)
{
    if (depth == 0)
        return 1;
    long long games = 0;
    for (mntb_indexed_move *move = moves, *end = mntb_list_moves(play, moves); move < end; move++) {
        mntb_undo undo;
        if (mntb_try_move(play, *move, &undo)) {
            games += count_games(play, depth - 1, end);
            mntb_undo_move(play, *move, &undo);
        }
    }
    return games;
}

static bool print_count(const char *fen, long depth)
{
    mntb_reading reading;
    mntb_play play;
    if (mntb_read_position(fen, strlen(fen), NULL, &reading, NULL) != MNTB_OK)
        return false;
    mntb_position *position = &reading.position;
    *position = mntb_sorted_position(position);
    mntb_start_play(&play, position);
    play.mailbox = mntb_new_mailbox(position);
    size_t most = mntb_most_moves(play.variant, position->board, position->piece_count);
    mntb_indexed_move *moves = calloc((size_t)depth * most, sizeof *moves);
    bool done = moves && play.mailbox && printf("%lld\n", count_games(&play, depth, moves)) > 0;
    free(moves);
    free(play.mailbox);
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

/* The move generator, for comparison with another program's. */
#include "base/random.h"
#include "chess/play.h"
#include "cli/rules.h"
#include "notation/notation.h"

#include <stdio.h>

enum {
    MOST_MOVES = 1024
};

static long long count_games(mntb_play *play, int depth)
{
    if (depth == 0)
        return 1;
    long long games = 0;
    mntb_indexed_move moves[MOST_MOVES];
    for (mntb_indexed_move *move = moves, *end = mntb_list_moves(play, moves); move < end; move++) {
        mntb_undo undo;
        if (mntb_try_move(play, *move, &undo)) {
            games += count_games(play, depth - 1);
            mntb_undo_move(play, *move, &undo);
        }
    }
    return games;
}

static void print_count(const mntb_position *position, int depth)
{
    mntb_position sorted = mntb_sorted_position(position);
    mntb_play play;
    mntb_start_play(&play, &sorted);
    play.mailbox = mntb_new_mailbox(&sorted);
    printf("%lld\n", play.mailbox ? count_games(&play, depth) : -1);
    free(play.mailbox);
}

/* Each line has the limit and the clock of a position in a random game, and its legal moves with
 * the one played first. Pawn moves and castling get a second chance. */
static void print_game(mntb_position position, int plies, uint64_t random)
{
    mntb_move moves[MOST_MOVES];
    for (int count; plies-- && (count = (int)mntb_legal_moves(&position, moves, MOST_MOVES));) {
        int played = mntb_random_below(&random, count);
        if (position.pieces[mntb_piece_at(&position, moves[played].from)].kind != MNTB_PAWN &&
            !mntb_is_castling(&position, moves[played]))
            played = mntb_random_below(&random, count);
        printf("%d %d", (int)position.count_limit, (int)position.halfmove_clock);
        for (int i = 0; i < count; i++)
            printf(" %s", mntb_move_to_uci(&position, moves[(played + i) % count]).text);
        putchar('\n');
        mntb_make_move(&position, moves[played]);
    }
}

int main(int argc, char **argv)
{
    static const cli_usage usage = {"perft FEN", "", "", 1, 1};
    cli_rules rules = {0};
    int depth = 1, plies = 0;
    const cli_option options[] = {
        {"depth", "D", "print the number of games of D plies", cli_read_count, &depth},
        {"plies", "N", "and then a random game of N plies", cli_read_count, &plies},
        CLI_VARIANT_OPTIONS(&rules),
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    mntb_position position;
    mntb_error error;
    const char *text = arguments.operands[0];
    bool read =
        cli_load_rules(&rules, &error) == MNTB_OK &&
        mntb_parse_variant_position(rules.variant, text, NULL, &position, &error) == MNTB_OK;
    if (read) {
        print_count(&position, depth);
        print_game(position, plies, strlen(text));
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    cli_free_rules(&rules);
    return !read;
}

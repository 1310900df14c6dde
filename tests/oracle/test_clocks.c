/* Results from a running clock, against a search that knows nothing of distances or phases. It
 * carries the real clocks in its state, as Fairy-Stockfish does, and asks whether one side can mate
 * before they end the game. */
#include "base/random.h"
#include "oracle/compare.h"
#include "plain/counts.h"

#include <criterion/criterion.h>

enum {
    /* While no rule limits the game, the search allows so many plies after a capture or a pawn's
     * move. That ends its cycles, and is more than any win on these boards needs. */
    PATIENCE = 40
};

typedef struct game {
    plain_position position;
    int clock; /* plies since a capture or a pawn's move */
    plain_count counted;
} game;

typedef struct search {
    mntb_count_rule rule;
    uint64_t *known; /* a hash table of keys, with the answer in the lowest bit */
    uint64_t slots, used;
} search;

typedef struct visit {
    search *search;
    const game *before;
    int winner, moves;
    bool out_of_time, settled; /* the side to move has a move that suits it */
} visit;

static bool mates_in_time(search *self, const game *now, int winner);

static game play(const search *self, const game *before, const plain_position *position)
{
    game after = {*position, before->clock + 1, before->counted};
    after.counted.count += after.counted.limit > 0;
    if (plain_starts_count(&before->position, before->counted.limit, position, self->rule.counting))
        after.counted = plain_first_count(position, self->rule.counting);
    if (position->count < before->position.count ||
        plain_advance(position) != plain_advance(&before->position) ||
        (after.counted.limit && !self->rule.moves))
        after.clock = 0;
    return after;
}

static void try_move(void *context, const plain_position *position)
{
    visit *self = context;
    self->moves++;
    if (self->settled || self->out_of_time)
        return;
    game after = play(self->search, self->before, position);
    self->settled = mates_in_time(self->search, &after, self->winner) ==
                    (self->before->position.side_to_move == self->winner);
}

/* For at most four men on 64 squares. */
static uint64_t key_of(const game *now, int winner)
{
    const plain_position *position = &now->position;
    uint64_t key = 1;
    for (int man = 0; man < position->count; man++) {
        mntb_piece piece = position->men[man];
        key = key * 64 + (uint64_t)mntb_square_index(position->board, piece.square);
        if (piece.kind != MNTB_KING)
            key = (key * MNTB_KINDS + piece.kind) * 2 + piece.colour;
    }
    key = (key * 5 + (uint64_t)(position->passer + 1)) * 101 + (uint64_t)now->clock;
    key = (key * 65 + (uint64_t)now->counted.limit / 2) * 132 + (uint64_t)(now->counted.count + 1);
    return ((key * 2 + (uint64_t)position->side_to_move) * 2 + (uint64_t)winner) * 2;
}

static uint64_t *slot_of(const search *self, uint64_t key)
{
    uint64_t slot = key * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    while (self->known[slot &= self->slots - 1] && self->known[slot] >> 1 != key >> 1)
        slot++;
    return &self->known[slot];
}

static bool mates_in_time(search *self, const game *now, int winner)
{
    const plain_position *position = &now->position;
    if (plain_men_of(position, winner) == 1)
        return false;
    uint64_t key = key_of(now, winner), known = *slot_of(self, key);
    if (known)
        return known & 1;
    visit moves = {self, now, winner,
                   .out_of_time =
                       now->counted.count > now->counted.limit ||
                       now->clock >= (self->rule.moves ? 2 * self->rule.moves : PATIENCE)};
    plain_visit_moves(position, try_move, &moves);
    bool attacks = position->side_to_move == winner;
    bool mates = moves.moves ? !moves.out_of_time && moves.settled == attacks
                             : !attacks && plain_in_check(position, !winner);
    if (++self->used > self->slots / 4 * 3)
        cr_assert_fail("the search has outgrown its table");
    *slot_of(self, key) = key | mates;
    return mates;
}

/* A legal position with up to `most_left` plies on its clock, and the same for the library. */
static game random_game(const mntb_ending *ending, int most_left, uint64_t *seed,
                        mntb_position *position)
{
    *position = mntb_men_of(ending, mntb_random_below(seed, 2));
    position->rule = mntb_name_rule(ending->rule);
    game start = {.position = {ending->board, ending->variant, position->side_to_move, PLAIN_NOBODY,
                               .count = position->piece_count}};
    do {
        for (int man = 0; man < position->piece_count; man++) {
            position->pieces[man].square =
                mntb_square_of(ending->board, mntb_random_below(seed, mntb_area(ending->board)));
            start.position.men[man] = position->pieces[man];
        }
    } while (!plain_is_legal(&start.position));
    int left = mntb_random_below(seed, most_left + 1);
    start.counted = plain_first_count(&start.position, ending->rule.counting);
    if (start.counted.limit && start.counted.limit + 1 - left > start.counted.count) {
        position->count_limit = start.counted.limit;
        position->halfmove_clock = start.counted.count = start.counted.limit + 1 - left;
    } else if (!start.counted.limit && 2 * ending->rule.moves > left) {
        position->halfmove_clock = start.clock = 2 * ending->rule.moves - left;
    }
    return start;
}

static void expect_results(const mntb_variant *variant, const char *material, mntb_board board,
                           mntb_rule rule, int most_left)
{
    mntb_ending ending = ending_named(variant, material, board, rule);
    mntb_tablebase *tablebase;
    cr_assert_eq(mntb_open(NULL, &tablebase, NULL), MNTB_OK);
    make_tables(tablebase, &ending, NULL);
    search self = {ending.rule, .slots = is_slow_run() ? 1 << 24 : 1 << 19};
    self.known = calloc(self.slots, sizeof *self.known);
    cr_assert_not_null(self.known);
    int in_time = 0, too_late = 0;
    uint64_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        mntb_position position;
        game start = random_game(&ending, most_left, &seed, &position);
        mntb_assessment said;
        if (mntb_assess(tablebase, &position, &said, NULL) != MNTB_OK)
            cr_assert_fail("%s: position %d has no result", material, i);
        if (said.result == MNTB_RESULT_DRAW) /* the outcomes are compared in test_dtz.c */
            continue;
        int winner = said.result > 0 ? position.side_to_move : !position.side_to_move;
        bool mates = mates_in_time(&self, &start, winner);
        if (abs(said.result) != (mates ? MNTB_RESULT_WIN : MNTB_RESULT_CURSED_WIN)) {
            char fen[200];
            mntb_format_fen(&position, fen, sizeof fen, &(size_t){0}, NULL);
            cr_assert_fail("%s is no %s", fen, mntb_result_name(said.result));
        }
        ++*(mates ? &in_time : &too_late);
    }
    cr_assert(in_time && too_late, "%s: %d in time, %d too late", material, in_time, too_late);
    free(self.known);
    mntb_close(tablebase);
}

Test(clocks, n_moves)
{
    mntb_variant *variant = variant_promoting_to("QR");
    expect_results(variant, "KRvKP", (mntb_board){3, 4}, 4, 8);
    expect_results(variant, "KPvKP", (mntb_board){2, 6}, 3, 6);
    mntb_free_variant(variant);
}

Test(clocks, makruks_count)
{
    mntb_variant *variant = variant_promoting_to("R");
    expect_results(variant, "KRvKM", (mntb_board){3, 4}, MNTB_MAKRUK, 8);
    expect_results(variant, "KRRvK", (mntb_board){3, 4}, MNTB_MAKRUK, 12);
    if (is_slow_run()) /* a board so long that the count can spoil a promotion */
        expect_results(variant, "KPvK", (mntb_board){3, 14}, MNTB_MAKRUK, 0);
    mntb_free_variant(variant);
}

Test(clocks, aseans_count)
{
    mntb_variant *variant = variant_promoting_to("R");
    variant->name = "asean";
    variant->count_rule = (mntb_count_rule){MNTB_FIFTY_MOVES, MNTB_COUNT_ASEAN};
    expect_results(variant, "KRvKM", (mntb_board){3, 4}, MNTB_OWN_RULE, 8);
    expect_results(variant, "KRSvK", (mntb_board){3, 4}, MNTB_OWN_RULE, 8);
    variant->count_rule.moves = 5;
    expect_results(variant, "KRvKP", (mntb_board){3, 4}, MNTB_OWN_RULE, 8);
    mntb_free_variant(variant);
}

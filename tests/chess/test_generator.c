/* Random fairy pieces, against a plain reading of their steps. */
#include "support.h"

#include "chess/play.h"

enum {
    MOST_MOVES = 1024
};

static mntb_variant *random_variant(uint64_t *random)
{
    static const char *const terms[] = {"W", "fF", "DD", "N", "NN",  "fsN2", "A3", "vH",  "HH",
                                        "C", "bZ", "G",  "R", "lR2", "B",    "D",  "rfN0"};
    mntb_variant *variant;
    cr_assert_eq(mntb_new_variant(NULL, &variant, NULL), MNTB_OK);
    for (const char *letter = "AZ"; *letter; letter++) {
        char betza[32];
        int count = sizeof terms / sizeof *terms;
        snprintf(betza, sizeof betza, "%smc%smc%s", terms[mntb_random_below(random, count)],
                 terms[mntb_random_below(random, count)], terms[mntb_random_below(random, count)]);
        cr_assert_eq(mntb_add_fairy_piece(variant, *letter, betza, NULL), MNTB_OK);
    }
    return variant;
}

static mntb_position random_position(uint64_t *random, const mntb_variant *variant)
{
    mntb_position position;
    do {
        mntb_board board = {1 + mntb_random_below(random, 9), 3 + mntb_random_below(random, 7)};
        position = (mntb_position){.board = board,
                                   .side_to_move = (uint8_t)mntb_random_below(random, 2),
                                   .piece_count = 3 + mntb_random_below(random, 6)};
        mntb_set_variant(&position, variant);
        for (int i = 0; i < position.piece_count; i++) {
            int kind = mntb_variant_kind(variant,
                                         "KAZAZNBRQ"[i < 2 ? 0 : 1 + mntb_random_below(random, 8)]);
            position.pieces[i] =
                (mntb_piece){mntb_square_of(board, mntb_random_below(random, mntb_area(board))),
                             (uint8_t)(i % 2), (uint8_t)kind};
        }
    } while (mntb_check_position(&position, NULL) != MNTB_OK);
    return position;
}

static bool walks_to(const mntb_position *position, mntb_piece piece, mntb_square target)
{
    const mntb_movement *movement = &mntb_variant_of(position)->movements[piece.kind];
    for (int i = 0; i < movement->count; i++) {
        mntb_step step = mntb_step_of(movement, i, piece.colour);
        mntb_square at = piece.square;
        for (int left = step.range; left--;) {
            at = mntb_square_at(at.file + step.files, at.rank + step.ranks);
            if (mntb_same_square(at, target))
                return true;
            if (!mntb_on_board(position->board, at) || mntb_piece_at(position, at) != MNTB_NOBODY)
                break;
        }
    }
    return false;
}

static bool is_plainly_legal(mntb_position position, int mover, mntb_square to)
{
    int side = position.side_to_move, victim = mntb_piece_at(&position, to);
    if (position.pieces[mover].colour != side || !walks_to(&position, position.pieces[mover], to) ||
        (victim != MNTB_NOBODY && position.pieces[victim].colour == side))
        return false;
    position.pieces[mover].square = to;
    for (int i = 0; i < position.piece_count; i++)
        if (i != victim && position.pieces[i].colour != side &&
            walks_to(&position, position.pieces[i],
                     position.pieces[mntb_king_of(&position, side)].square))
            return false;
    return true;
}

/* The library's list has each plainly legal move, once. */
static bool library_agrees(const mntb_position *position, const mntb_move *moves, size_t count)
{
    size_t plain = 0;
    for (int piece = 0; piece < position->piece_count; piece++)
        for (int32_t index = 0; index < mntb_area(position->board); index++) {
            mntb_move move = {.from = position->pieces[piece].square,
                              .to = mntb_square_of(position->board, index)};
            bool legal = is_plainly_legal(*position, piece, move.to), listed = false;
            for (size_t i = 0; i < count; i++)
                listed |= mntb_same_move(moves[i], move);
            plain += legal;
            if (listed != legal || mntb_is_legal_move(position, move) != legal)
                return false;
        }
    return plain == count;
}

/* The search gets the same moves in the same order, and taking them back restores the position. */
static bool search_agrees(const mntb_position *position, const mntb_move *moves, size_t count)
{
    mntb_position played = *position;
    mntb_play play;
    mntb_start_play(&play, &played);
    play.mailbox = mntb_new_mailbox(&played);
    mntb_indexed_move listed[MOST_MOVES], *end = mntb_list_moves(&play, listed);
    bool same =
        (size_t)(end - listed) <= mntb_most_moves(play.variant, played.board, played.piece_count);
    size_t legal = 0;
    for (const mntb_indexed_move *move = listed; move < end; move++) {
        mntb_undo undo;
        if (!mntb_try_move(&play, *move, &undo))
            continue;
        mntb_undo_move(&play, *move, &undo);
        same &= legal < count && mntb_same_move(mntb_public_move(&play, *move), moves[legal++]);
    }
    free(play.mailbox);
    return same && legal == count && !memcmp(played.pieces, position->pieces, sizeof played.pieces);
}

Test(generator, fairy_pieces_move_by_their_steps)
{
    uint64_t random = 1;
    for (int round = 0; round < 300; round++) {
        mntb_variant *variant = random_variant(&random);
        for (int trial = 0; trial < 15; trial++) {
            mntb_position drawn = random_position(&random, variant),
                          position = mntb_sorted_position(&drawn);
            mntb_move moves[MOST_MOVES];
            size_t count = mntb_legal_moves(&position, moves, MOST_MOVES);
            if (!library_agrees(&position, moves, count) || !search_agrees(&position, moves, count))
                cr_assert_fail("round %d, trial %d", round, trial);
        }
        mntb_free_variant(variant);
    }
}

Test(generator, a_castling_right_stays_with_its_rook_in_chess960)
{
    mntb_position position = position_of(builtin("chess960"), "4k3/8/8/8/8/8/7R/4KR2 w K - 0 1");
    mntb_make_move(&position, (mntb_move){.from = {7, 1}, .to = {7, 0}});
    mntb_make_move(&position, (mntb_move){.from = {4, 7}, .to = {3, 7}});
    cr_expect(mntb_is_legal_move(&position, (mntb_move){.from = {4, 0}, .to = {5, 0}}));
    cr_expect_not(mntb_is_legal_move(&position, (mntb_move){.from = {4, 0}, .to = {7, 0}}));
}

/* Fairy pieces and chess variants. A position carries its variant, so every call of <mntb/mntb.h>
 * follows it. Without one, a position is played under the orthodox rules.
 *
 * Ownership. A position only points to its variant. Keep the variant, unchanged, for as long as a
 * position that has it is in use.
 *
 * Threads. Any number may read a variant at once. */
#ifndef MNTB_VARIANT_H
#define MNTB_VARIANT_H

#include <mntb/mntb.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Makes a built-in variant, by Fairy-Stockfish's name for it, such as "capablanca". NULL makes the
 * orthodox rules, on any board. The caller frees the variant, which is set to NULL on failure.
 *
 * A rule that the tables do not model fails with MNTB_UNSUPPORTED_MATERIAL, and the message names
 * it: here if it bears on every position, and otherwise in a query for one on which it bears. */
MNTB_API mntb_status mntb_new_variant(const char *name, mntb_variant **variant, mntb_error *error);

/* Gives a letter other than K and P a move in Betza's notation, such as "BN". If the letter had a
 * piece, the new one takes its place, in promotions too. */
MNTB_API mntb_status mntb_add_fairy_piece(mntb_variant *variant, char letter, const char *betza,
                                          mntb_error *error);

/* Accepts NULL. */
MNTB_API void mntb_free_variant(mntb_variant *variant);

/* NULL sets the orthodox rules. */
MNTB_API void mntb_set_variant(mntb_position *position, const mntb_variant *variant);

/* Never NULL. A built-in variant that a PGN's tag has chosen lasts for ever. */
MNTB_API const mntb_variant *mntb_get_variant(const mntb_position *position);

/* As mntb_parse_position, in the variant's letters and under its rules. */
MNTB_API mntb_status mntb_parse_variant_position(const mntb_variant *variant, const char *text,
                                                 const mntb_board *board, mntb_position *position,
                                                 mntb_error *error);

#define MNTB_WARNING_TEXT_SIZE 256

/* The same under a move-count rule, which the position gets and the text's moves follow. `warning`
 * is set to what was ignored or assumed, such as a side to move, and is mostly empty. */
MNTB_API mntb_status mntb_parse_position_with_warning(const mntb_variant *variant, mntb_rule rule,
                                                      const char *text, const mntb_board *board,
                                                      mntb_position *position,
                                                      char warning[MNTB_WARNING_TEXT_SIZE],
                                                      mntb_error *error);

/* ---- The rules as data ----
 *
 * In these calls NULL stands for the orthodox rules. What they return belongs to the variant. */

/* NULL for the orthodox rules, with fairy pieces or without. */
MNTB_API const char *mntb_variant_name(const mntb_variant *variant);

/* Zeros if any board will do. */
MNTB_API mntb_board mntb_variant_board(const mntb_variant *variant);

/* Kinds up to MNTB_KING always move as in chess. A fairy piece has the kind of its letter:
 * MNTB_FIRST_FAIRY for A, and so on. */
enum {
    MNTB_FIRST_FAIRY = MNTB_KING + 1,
    MNTB_KINDS = MNTB_FIRST_FAIRY + 26
};

/* For a letter of either case. MNTB_NO_PIECE if the variant has no such piece. */
MNTB_API int mntb_variant_kind(const mntb_variant *variant, char letter);

/* A capital, or 0 if the variant has no such piece. */
MNTB_API char mntb_variant_letter(const mntb_variant *variant, int kind);

/* A piece may repeat the step up to `range` times, over empty squares. */
typedef struct mntb_step {
    int8_t files, ranks;
    int16_t range;
} mntb_step;

/* Returns the number of steps by which White's piece moves and captures; a pawn's are those of its
 * captures. Black's piece is White's, turned half round. Two steps may reach the same square. A
 * piece that is not modelled has none. */
MNTB_API int mntb_variant_steps(const mntb_variant *variant, int kind, const mntb_step **steps);

enum {
    MNTB_MAX_PROMOTIONS = 12,
    MNTB_NO_DOUBLE_STEP = 0
};

/* Ranks count from 0 on the pawn's own side. Later versions may lengthen this. */
typedef struct mntb_pawn_rules {
    int double_step_rank; /* or MNTB_NO_DOUBLE_STEP. No pawn promotes by a double step */
    bool en_passant;
    int promotion_depth;  /* ranks before the last one at which promotion begins */
    bool may_stay_a_pawn; /* until the last rank */
    int promotion_count;
    uint8_t promotions[MNTB_MAX_PROMOTIONS]; /* kinds */
    uint8_t limits[MNTB_KINDS]; /* no promotion to a kind that the side has so many of; 0: any */
    int more_double_step_ranks; /* after double_step_rank, from which it may be taken too */
} mntb_pawn_rules;

MNTB_API const mntb_pawn_rules *mntb_variant_pawn_rules(const mntb_variant *variant);

typedef enum mntb_counting {
    MNTB_COUNT_NONE,
    MNTB_COUNT_MAKRUK,
    MNTB_COUNT_ASEAN,
    MNTB_COUNT_OTHER /* one that is not modelled, so no result under it is known */
} mntb_counting;

/* A move-count rule, spelt out. All zeros is no rule. */
typedef struct mntb_count_rule {
    int32_t moves; /* without a capture or a pawn's move; 0 for no limit */
    mntb_counting counting;
} mntb_count_rule;

MNTB_API mntb_count_rule mntb_resolve_rule(const mntb_variant *variant, mntb_board board,
                                           mntb_rule rule);

#ifdef __cplusplus
}
#endif

#endif

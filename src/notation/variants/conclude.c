/* The king comes first, since a rule that bears on it refuses the variant. The pawn comes after the
 * other pieces, since it is modelled only if all that it may become is. */
#include "notation/variants/conclude.h"

#include "chess/betza.h"
#include "chess/builtin.h"
#include "chess/custom.h"
#include "chess/unmodelled.h"
#include "notation/variants/keys.h"

static bool is_stuck_somewhere(const mntb_movement *movement, mntb_board board)
{
    for (int32_t index = 0; index < mntb_area(board) && movement->count; index++) {
        mntb_square from = mntb_square_of(board, index);
        bool stuck = true;
        for (int i = 0; i < movement->count; i++)
            stuck &= !mntb_on_board(board, mntb_square_at(from.file + movement->steps[i].files,
                                                          from.rank + movement->steps[i].ranks));
        if (stuck)
            return true;
    }
    return false;
}

/* The rule that keeps a piece with this movement from being modelled, or NULL. */
static const char *rule_on_piece(const outline *from, int slot, const mntb_movement *movement)
{
    const char *rule = keys_rule_on_piece(from, slot);
    char letter = from->pieces[slot].letter;
    if (rule)
        return rule;
    if (slot == SLOT_KING && mntb_compare_movements(movement, &mntb_orthodox.movements[MNTB_KING]))
        return "a king that moves otherwise than in chess";
    if (slot == SLOT_KING && letter != 'K')
        return "a king whose letter is not K";
    if (letter == 'P')
        return "pawns that move otherwise than in chess";
    if (from->immobility_illegal &&
        is_stuck_somewhere(movement, (mntb_board){from->files, from->ranks}))
        return "squares that a piece may not enter (immobilityIllegal)";
    return NULL;
}

/* For any slot but the pawn's. Only a move that is not in Betza's notation is a failure. */
static mntb_status add_piece(const outline *from, int slot, mntb_variant *variant, uint8_t *kind,
                             mntb_error *error)
{
    const outline_piece *piece = &from->pieces[slot];
    mntb_step steps[MNTB_MAX_STEPS];
    mntb_movement movement = piece->movement;
    mntb_status status =
        *piece->betza ? mntb_read_betza(piece->betza, steps, &movement, error) : MNTB_OK;
    if (status == MNTB_BAD_SYNTAX)
        return status;
    const char *rule = status == MNTB_OK ? rule_on_piece(from, slot, &movement)
                                         : mntb_unmodelled_move(piece->betza);
    if (slot == SLOT_KING) {
        *kind = MNTB_KING;
        variant->letters[MNTB_KING] = 'K';
        variant->movements[MNTB_KING] = mntb_orthodox.movements[MNTB_KING];
        return rule ? mntb_refuse_rule(variant->name, rule, error) : MNTB_OK;
    }
    *kind = (uint8_t)(rule ? mntb_define_unmodelled_piece(variant, piece->letter, rule, piece->name)
                           : mntb_define_piece(variant, piece->letter, &movement, piece->name));
    return MNTB_OK;
}

static int add_pawn(const outline *from, const uint8_t kinds[SLOTS], mntb_variant *variant)
{
    char letter = from->pieces[SLOT_PAWN].letter;
    const char *rule =
        letter == 'P' ? keys_rule_on_piece(from, SLOT_PAWN) : "a pawn whose letter is not P";
    if (!rule)
        rule = conclude_pawns(from, kinds, variant);
    if (rule)
        return mntb_define_unmodelled_piece(variant, letter, rule, "pawn");
    variant->letters[MNTB_PAWN] = letter;
    variant->movements[MNTB_PAWN] = mntb_orthodox.movements[MNTB_PAWN];
    return MNTB_PAWN;
}

/* Whether some step cannot be taken back, as a pawn's cannot. */
static bool is_irreversible(const mntb_movement *movement)
{
    return !(mntb_movement_symmetries(movement) >> (MNTB_MIRROR_FILES | MNTB_MIRROR_RANKS) & 1);
}

/* mntb's counts restart on a pawn's move and on no other quiet move, and they know the rook, the
 * knight and the khon by their moves. Fairy-Stockfish goes by slots, and the two must agree. */
static bool counts_as_usual(const outline *from, int slot, const mntb_variant *variant, int kind)
{
    const mntb_movement *movement = &variant->movements[kind], *usual = mntb_orthodox.movements;
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK && from->count_rule.moves; colour++) {
        bool zeroes = from->roles[ZEROING][colour] & SLOT(slot) && is_irreversible(movement);
        if (zeroes != (slot == SLOT_PAWN))
            return false;
    }
    return from->count_rule.counting == MNTB_COUNT_NONE ||
           (!mntb_compare_movements(movement, &usual[MNTB_ROOK]) == (slot == SLOT_ROOK) &&
            !mntb_compare_movements(movement, &usual[MNTB_KNIGHT]) == (slot == SLOT_KNIGHT) &&
            !mntb_compare_movements(movement, &mntb_khon) == (slot == SLOT_SILVER));
}

static mntb_status build(const outline *from, mntb_variant *variant, mntb_error *error)
{
    uint8_t kinds[SLOTS] = {0};
    const char *rule = keys_rule_on_piece(from, SLOT_KING);
    if (!rule && !from->pieces[SLOT_KING].letter)
        rule = "no king";
    if (!rule && memchr(from->start, '*', strcspn(from->start, " ")))
        rule = "walls (startFen)";
    if (rule)
        return mntb_refuse_rule(variant->name, rule, error);
    mntb_status status = add_piece(from, SLOT_KING, variant, &kinds[SLOT_KING], error);
    for (int slot = SLOT_KNIGHT; slot < SLOT_KING && status == MNTB_OK; slot++)
        if (from->pieces[slot].letter)
            status = add_piece(from, slot, variant, &kinds[slot], error);
    if (status != MNTB_OK)
        return status;
    if (from->pieces[SLOT_PAWN].letter)
        kinds[SLOT_PAWN] = (uint8_t)add_pawn(from, kinds, variant);
    rule = keys_rule_on_rights(from);
    variant->unmodelled_rights = rule ? rule : conclude_castling(from, kinds, variant);
    for (int slot = 0; slot < SLOTS; slot++)
        if (kinds[slot] && !variant->unmodelled[kinds[slot]] &&
            !counts_as_usual(from, slot, variant, kinds[slot]))
            variant->count_rule.counting = MNTB_COUNT_OTHER;
    return MNTB_OK;
}

mntb_status outline_conclude(const outline *from, const char *name, mntb_variant **variant,
                             mntb_error *error)
{
    mntb_variant empty = {.board = {from->files, from->ranks},
                          .castling.style = MNTB_CASTLE_NEVER,
                          .count_rule = from->count_rule,
                          .name = name,
                          .start = from->start};
    mntb_status status = mntb_copy_variant(&empty, variant, error);
    if (status == MNTB_OK)
        status = build(from, *variant, error);
    if (status != MNTB_OK) {
        mntb_free_variant(*variant);
        *variant = NULL;
    }
    return status;
}

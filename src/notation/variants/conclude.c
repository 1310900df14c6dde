#include "notation/variants/conclude.h"

#include "base/error.h"
#include "chess/betza.h"
#include "chess/custom.h"
#include "chess/unmodelled.h"

typedef struct builder {
    const outline *from;
    mntb_variant *variant;
    mntb_error *cause; /* holds the words of a rule that are put together here */
} builder;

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

/* The most mobile piece comes first, as the queen does in chess. */
static const char *add_promotion(mntb_variant *variant, int kind, const outline_piece *piece)
{
    mntb_pawn_rules *pawns = &variant->pawns;
    if (piece->promotes[MNTB_WHITE] != piece->promotes[MNTB_BLACK])
        return "promotions that differ between the sides";
    if (!piece->promotes[MNTB_WHITE])
        return NULL;
    if (kind == MNTB_KING || kind == MNTB_PAWN)
        return "promotion to a king or a pawn";
    if (pawns->promotion_count == MNTB_MAX_PROMOTIONS)
        return "more than 12 pieces to promote to";
    _Static_assert(MNTB_MAX_PROMOTIONS == 12, "the message gives the limit");
    int at = pawns->promotion_count++;
    for (; at && mntb_compare_movements(&variant->movements[kind],
                                        &variant->movements[pawns->promotions[at - 1]]) < 0;
         at--)
        pawns->promotions[at] = pawns->promotions[at - 1];
    pawns->promotions[at] = (uint8_t)kind;
    pawns->limits[kind] = (uint8_t)piece->limit;
    return NULL;
}

static const char *add_piece(const builder *work, char letter, const outline_piece *piece)
{
    mntb_variant *variant = work->variant;
    mntb_step steps[MNTB_MAX_STEPS];
    mntb_movement movement = piece->movement;
    if (*piece->betza && mntb_read_betza(piece->betza, steps, &movement, work->cause) != MNTB_OK)
        return work->cause->message;
    bool king = !strcmp(piece->key, "king"), pawn = !strcmp(piece->key, "pawn");
    if (king && mntb_compare_movements(&movement, &mntb_orthodox.movements[MNTB_KING]))
        return "a king that moves otherwise than in chess";
    if (king != (letter == 'K'))
        return king ? "a king whose letter is not K" : "a K that is no royal king";
    if (pawn != (letter == 'P'))
        return pawn ? "a pawn whose letter is not P" : "pawns that move otherwise than in chess";
    if (!pawn && work->from->immobility_illegal && is_stuck_somewhere(&movement, variant->board))
        return "squares that a piece may not enter (immobilityIllegal)";
    int kind = king ? MNTB_KING : MNTB_PAWN;
    if (king || pawn) {
        variant->letters[kind] = letter;
        variant->movements[kind] = mntb_orthodox.movements[kind];
    } else {
        kind = mntb_define_piece(variant, letter, &movement, piece->name);
    }
    return *work->from->pieces['P' - 'A'].key ? add_promotion(variant, kind, piece) : NULL;
}

/* The orthodox pieces go first, so that no other piece which moves alike takes their kinds. */
static const char *add_pieces(const builder *work)
{
    const char *rule = NULL;
    for (int orthodox = 1; orthodox >= 0; orthodox--)
        for (int i = 0; i < OUTLINE_LETTERS && !rule; i++) {
            const outline_piece *piece = &work->from->pieces[i];
            if (*piece->key && (strstr("knight bishop rook queen", piece->key) != NULL) == orthodox)
                rule = add_piece(work, (char)('A' + i), piece);
        }
    return rule || work->variant->letters[MNTB_KING] ? rule : "no king";
}

static const char *set_counting(const outline *from, mntb_variant *variant)
{
    variant->count_rule.moves = strcmp(from->counting, "makruk") ? MNTB_FIFTY_MOVES : 0;
    if (!strcmp(from->counting, "makruk"))
        variant->count_rule.counting = MNTB_COUNT_MAKRUK;
    else if (!strcmp(from->counting, "asean"))
        variant->count_rule.counting = MNTB_COUNT_ASEAN;
    else if (strcmp(from->counting, "none") != 0)
        return "a counting rule other than makruk and asean";
    return NULL;
}

static const char *build(const builder *work)
{
    const char *key, *rule = key_first_rule(work->from->unmodelled, &key);
    if (rule) {
        mntb_set_error(work->cause, MNTB_UNSUPPORTED_MATERIAL, "%s (%s)", rule, key);
        return work->cause->message;
    }
    if (memchr(work->from->start, '*', strcspn(work->from->start, " ")))
        return "walls (startFen)";
    rule = add_pieces(work);
    if (!rule)
        rule = conclude_pawns(work->from, work->variant);
    if (!rule)
        rule = conclude_castling(work->from, work->variant);
    return rule ? rule : set_counting(work->from, work->variant);
}

mntb_status outline_conclude(const outline *from, const char *name, mntb_variant **variant,
                             mntb_error *error)
{
    mntb_variant empty = {.board = {from->files, from->ranks},
                          .castling.style = MNTB_CASTLE_NEVER,
                          .name = name,
                          .start = from->start};
    mntb_status status = mntb_copy_variant(&empty, variant, error);
    if (status != MNTB_OK)
        return status;
    mntb_error cause = {.status = MNTB_UNSUPPORTED_MATERIAL};
    const char *rule = build(&(builder){from, *variant, &cause});
    if (!rule)
        return MNTB_OK;
    mntb_free_variant(*variant);
    *variant = NULL;
    if (cause.status == MNTB_BAD_SYNTAX)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX, "%.400s", rule);
    return mntb_refuse_rule(name, rule, error);
}

/* The outline of a built-in variant, from which a section may start. An empty section must conclude
 * to its parent's rules. */
#include "notation/variants/outline.h"

#include "chess/builtin.h"
#include "chess/castling.h"
#include "chess/names.h"

#include <stdio.h>

/* The letters that Fairy-Stockfish defines as customPiece1, customPiece2 and so on. */
static const struct {
    const char *variant, *letters;
} custom_pieces[] = {
    {"berolina", "P"},   {"pawnsideways", "P"}, {"pawnback", "P"}, {"legan", "P"},
    {"nightrider", "N"}, {"grasshopper", "G"},  {"paradigm", "B"}, {"opulent", "NWL"},
    {"tencubed", "CW"},  {"wolf", "SNE"},
};

static int slot_of_kind(const mntb_variant *variant, int kind)
{
    for (size_t i = 0; i < sizeof custom_pieces / sizeof *custom_pieces; i++) {
        const char *letters = custom_pieces[i].letters;
        const char *found = strchr(letters, variant->letters[kind]);
        if (found && !strcmp(variant->name, custom_pieces[i].variant))
            return SLOT_FIRST_CUSTOM + (int)(found - letters);
    }
    const char *name = mntb_piece_name(variant, kind);
    return strcmp(name, "khon") ? outline_slot_named(strcmp(name, "met") ? name : "fers")
                                : SLOT_SILVER;
}

static void add_role(outline *out, outline_role role, slot_set set)
{
    out->roles[role][MNTB_WHITE] |= set;
    out->roles[role][MNTB_BLACK] |= set;
}

static void inherit_pieces(outline *out, const mntb_variant *variant)
{
    for (int kind = MNTB_PAWN; kind < MNTB_KINDS; kind++) {
        int slot = variant->letters[kind] ? slot_of_kind(variant, kind) : -1;
        if (slot < 0)
            continue;
        out->pieces[slot] = (outline_piece){.letter = variant->letters[kind],
                                            .movement = variant->movements[kind],
                                            .name = mntb_piece_name(variant, kind),
                                            .limit = variant->pawns.limits[kind],
                                            .inherited_rule = variant->unmodelled[kind]};
        if (memchr(variant->pawns.promotions, kind, (size_t)variant->pawns.promotion_count))
            add_role(out, PROMOTED_TO, SLOT(slot));
        if (mntb_castles_with(variant, kind))
            add_role(out, CASTLING_ROOK, SLOT(slot));
    }
    out->pieces[SLOT_PAWN].inherited_rule = variant->unmodelled[MNTB_PAWN];
}

static void inherit_castling(outline *out, const mntb_variant *variant)
{
    const mntb_castling_rules *rules = &variant->castling;
    out->castling = rules->style != MNTB_CASTLE_NEVER;
    if (!out->castling)
        rules = &mntb_builtin_variant(0)->castling;
    out->chess960 = rules->style == MNTB_CASTLE_FROM_ANYWHERE;
    out->castling_dropped = out->castling && strstr(out->start, " w - ");
    out->castling_rank = rules->rank;
    out->king_file = 'e' - 'a';
    out->king_targets[0] = rules->king_targets[0];
    out->king_targets[1] = rules->king_targets[1];
    out->rook_files[1] = OUTLINE_MAX_SIDE - 1;
    out->inherited_rights = variant->unmodelled_rights;
}

void outline_of_variant(outline *out, const mntb_variant *variant)
{
    const mntb_variant *rules = variant ? variant : mntb_builtin_variant(0);
    const mntb_pawn_rules *pawns = &rules->pawns;
    *out = (outline){.files = rules->board.files,
                     .ranks = rules->board.ranks,
                     .must_promote = !pawns->may_stay_a_pawn,
                     .immobility_illegal = pawns->may_stay_a_pawn,
                     .has_double_step = pawns->double_step_rank != MNTB_NO_DOUBLE_STEP,
                     .count_rule = rules->count_rule,
                     .repetition_ends = true};
    snprintf(out->start, sizeof out->start, "%s", rules->start ? rules->start : MNTB_CHESS_START);
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        outline_fill_ranks(out, &out->promotion[colour], colour,
                           mntb_promotion_rank(pawns, rules->board), out->ranks - 1);
        if (out->has_double_step)
            outline_fill_ranks(out, &out->double_step[colour], colour, pawns->double_step_rank,
                               pawns->double_step_rank + pawns->more_double_step_ranks);
        if (pawns->en_passant || !out->has_double_step)
            outline_fill_ranks(out, &out->en_passant[colour], MNTB_WHITE, 0, OUTLINE_MAX_SIDE);
    }
    add_role(out, CASTLING_ROOK, SLOT(SLOT_ROOK));
    add_role(out, CASTLING_KING, SLOT(SLOT_KING));
    add_role(out, ZEROING, SLOT(SLOT_PAWN));
    add_role(out, FLAG_BEARER, ALL_SLOTS);
    add_role(out, CONNECTING, ALL_SLOTS);
    inherit_castling(out, rules);
    if (variant)
        inherit_pieces(out, variant);
}

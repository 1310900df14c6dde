/* The settings that name pieces, and say which of them pawns become. */
#include "notation/variants/outline.h"

#include "chess/names.h"

#include <stdio.h>

enum {
    CUSTOM_PIECES = 25
};

/* Fairy-Stockfish's pieces, in the order in which it reads them. The pawn's move is not read from
 * here, and nor is that of the piece that has none. */
static const struct {
    const char *key, *betza, *name;
} named[] = {
    {"pawn", "fF", "pawn"},
    {"knight", "N", "knight"},
    {"bishop", "B", "bishop"},
    {"rook", "R", "rook"},
    {"queen", "Q", "queen"},
    {"fers", "F", "fers"},
    {"alfil", "A", "alfil"},
    {"fersAlfil", "FA", "fers-alfil"},
    {"silver", "FfW", "silver general"},
    {"aiwok", "RNF", "aiwok"},
    {"bers", "RF", "bers"},
    {"archbishop", "BN", "archbishop"},
    {"chancellor", "RN", "chancellor"},
    {"amazon", "QN", "amazon"},
    {"knibis", "mNcB", NULL},
    {"biskni", "mBcN", NULL},
    {"kniroo", "mNcR", NULL},
    {"rookni", "mRcN", NULL},
    {"shogiPawn", "fW", "shogi pawn"},
    {"lance", "fR", "lance"},
    {"shogiKnight", "fN", "shogi knight"},
    {"euroshogiKnight", "fNsW", "euroshogi knight"},
    {"gold", "WfF", "gold general"},
    {"dragonHorse", "BW", "dragon horse"},
    {"clobber", "cW", NULL},
    {"breakthrough", "fmWfF", NULL},
    {"immobile", "", "immobile piece"},
    {"cannon", "mRcpR", NULL},
    {"janggiCannon", "pR", NULL},
    {"soldier", "fsW", "soldier"},
    {"horse", "nN", NULL},
    {"elephant", "nA", NULL},
    {"janggiElephant", "nZ", NULL},
    {"banner", "RcpRnN", NULL},
    {"wazir", "W", "wazir"},
    {"commoner", "K", "commoner"},
    {"centaur", "KN", "centaur"},
};

/* Where the built-in variants call a piece otherwise than Fairy-Stockfish does. */
static const struct {
    const char *name, *key;
} keys_of_names[] = {
    {"met", "fers"},
    {"khon", "silver"},
    {"nightrider", "customPiece1"},
    {"marquis", "customPiece1"},
    {"champion", "customPiece1"},
    {"wizard", "customPiece2"},
    {"lion", "customPiece3"},
};

void outline_inherit_pieces(outline *out, const mntb_variant *variant)
{
    for (int kind = MNTB_PAWN; kind < MNTB_KINDS; kind++) {
        if (!variant->letters[kind])
            continue;
        const char *name = mntb_piece_name(variant, kind), *key = name;
        for (size_t i = 0; i < sizeof keys_of_names / sizeof *keys_of_names; i++)
            key = strcmp(name, keys_of_names[i].name) != 0 ? key : keys_of_names[i].key;
        bool promotes =
            memchr(variant->pawns.promotions, kind, (size_t)variant->pawns.promotion_count);
        outline_piece *piece = &out->pieces[variant->letters[kind] - 'A'];
        *piece = (outline_piece){.movement = variant->movements[kind],
                                 .name = name,
                                 .promotes = {promotes, promotes},
                                 .limit = variant->pawns.limits[kind]};
        snprintf(piece->key, sizeof piece->key, "%s", key);
    }
}

static outline_piece *piece_with_letter(outline *out, char letter)
{
    char capital = mntb_capital(letter);
    return capital >= 'A' && capital <= 'Z' ? &out->pieces[capital - 'A'] : NULL;
}

/* The value is "-", "a", or, where the key has no move of its own, "a:BN". A piece that only
 * changes its letter keeps its place among the promotions. */
static mntb_status set_piece(outline *out, ini_section *section, const char *key, const char *betza,
                             const char *name, mntb_error *error)
{
    const ini_setting *setting = ini_take(section, key);
    if (!setting)
        return MNTB_OK;
    outline_piece piece = {0};
    for (int i = 0; i < OUTLINE_LETTERS; i++)
        if (!strcmp(out->pieces[i].key, key)) {
            piece = out->pieces[i];
            out->pieces[i] = (outline_piece){0};
        }
    const char *value = setting->value;
    if (!strcmp(value, "-"))
        return MNTB_OK;
    bool has_move = value[1] == ':' && (!betza || !strcmp(key, "king"));
    outline_piece *place = piece_with_letter(out, value[0]);
    if (!place || (!has_move && (value[1] || !betza)) || strlen(value) >= sizeof piece.betza)
        return ini_refuse(setting, betza ? "a letter, or -" : "a letter and its move, as in a:BN",
                          error);
    snprintf(piece.key, sizeof piece.key, "%s", key);
    snprintf(piece.betza, sizeof piece.betza, "%.47s", has_move ? value + 2 : betza);
    piece.movement = (mntb_movement){0};
    piece.name = name;
    *place = piece;
    return MNTB_OK;
}

static mntb_status set_promotions(outline *out, const ini_setting *setting, int first, int last,
                                  mntb_error *error)
{
    for (int colour = first; setting && colour <= last; colour++) {
        for (int i = 0; i < OUTLINE_LETTERS; i++)
            out->pieces[i].promotes[colour] = false;
        for (const char *at = setting->value; *at && *at != '-'; at += 1 + strspn(at + 1, " \t")) {
            outline_piece *piece = piece_with_letter(out, *at);
            if (!piece || !*piece->key)
                return ini_refuse(setting, "letters of the variant's pieces, or -", error);
            piece->promotes[colour] = true;
        }
    }
    return MNTB_OK;
}

static mntb_status set_limits(outline *out, const ini_setting *setting, mntb_error *error)
{
    for (const char *at = setting ? setting->value : ""; *at; at += strspn(at, " \t")) {
        outline_piece *piece = piece_with_letter(out, *at);
        size_t digits = at[1] == ':' ? strspn(at + 2, "0123456789") : 0;
        if (!piece || !*piece->key || digits < 1 || digits > 2)
            return ini_refuse(setting, "pieces and their limits, as in q:1 r:2", error);
        piece->limit = (int)strtol(at + 2, NULL, 10);
        at += 2 + digits;
    }
    return MNTB_OK;
}

mntb_status outline_apply_pieces(outline *out, ini_section *section, mntb_error *error)
{
    mntb_status status = MNTB_OK;
    for (size_t i = 0; i < sizeof named / sizeof *named && status == MNTB_OK; i++)
        status = set_piece(out, section, named[i].key, named[i].betza, named[i].name, error);
    for (int i = 1; i <= CUSTOM_PIECES && status == MNTB_OK; i++) {
        char key[sizeof out->pieces->key];
        snprintf(key, sizeof key, "customPiece%d", i);
        status = set_piece(out, section, key, NULL, NULL, error);
    }
    if (status == MNTB_OK)
        status = set_piece(out, section, "king", "K", "king", error);
    if (status == MNTB_OK)
        status = set_promotions(out, ini_take(section, "promotionPieceTypes"), MNTB_WHITE,
                                MNTB_BLACK, error);
    if (status == MNTB_OK)
        status = set_promotions(out, ini_take(section, "promotionPieceTypesWhite"), MNTB_WHITE,
                                MNTB_WHITE, error);
    if (status == MNTB_OK)
        status = set_promotions(out, ini_take(section, "promotionPieceTypesBlack"), MNTB_BLACK,
                                MNTB_BLACK, error);
    return status == MNTB_OK ? set_limits(out, ini_take(section, "promotionLimit"), error) : status;
}

/* The settings that define pieces, and those that give them roles. */
#include "notation/variants/outline.h"

#include <stdio.h>

/* Fairy-Stockfish's named pieces, by slot. It reads them in this order, and a later piece takes its
 * letter from an earlier one. The pawn's move is not read from here. */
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

_Static_assert(sizeof named / sizeof *named == SLOT_FIRST_CUSTOM, "each has a slot");

/* The keys for sets of pieces, in the order in which they are read. */
static const struct {
    const char *key;
    outline_role role;
    bool has_sides; /* the key may end in White or Black */
} role_keys[] = {
    {"castlingRookPiece", CASTLING_ROOK, false},
    {"pawnTypes", PROMOTING_AS_PAWN, false},
    {"pawnTypes", ZEROING, false},
    {"promotionPawnTypes", PROMOTING_AS_PAWN, true},
    {"promotionPieceTypes", PROMOTED_TO, true},
    {"mutuallyImmuneTypes", MUTUALLY_IMMUNE, false},
    {"petrifyOnCaptureTypes", PETRIFIED, false},
    {"castlingKingPiece", CASTLING_KING, true},
    {"castlingRookPieces", CASTLING_ROOK, true},
    {"nMoveRuleTypes", ZEROING, true},
    {"extinctionPieceTypes", EXTINGUISHED, false},
    {"flagPiece", FLAG_BEARER, true},
    {"connectPieceTypes", CONNECTING, false},
};

int outline_slot_named(const char *name)
{
    for (int slot = 0; slot < SLOT_FIRST_CUSTOM; slot++)
        if (!strcmp(name, named[slot].key) || (named[slot].name && !strcmp(name, named[slot].name)))
            return slot;
    return strcmp(name, "king") ? -1 : SLOT_KING;
}

static int slot_with_letter(const outline *out, char letter)
{
    for (int slot = 0; slot < SLOTS && letter; slot++)
        if (out->pieces[slot].letter == mntb_capital(letter))
            return slot;
    return -1;
}

static void remove_piece(outline *out, int slot)
{
    out->pieces[slot].letter = 0;
    out->roles[PROMOTED_TO][MNTB_WHITE] &= ~SLOT(slot);
    out->roles[PROMOTED_TO][MNTB_BLACK] &= ~SLOT(slot);
}

/* The value is "-", "a", or, for a custom piece or the king, "a:BN". The piece that had the letter
 * is removed first, even if it is this one: so "rook = r" ends promotion to a rook. */
static void read_piece(section_reader *in, outline *out, int slot, const char *key)
{
    const ini_setting *setting = ini_read(in, key, "");
    if (!setting)
        return;
    const char *value = setting->value;
    if (!strcmp(value, "-")) {
        remove_piece(out, slot);
        return;
    }
    bool is_named = slot < SLOT_FIRST_CUSTOM, has_move = value[1] == ':' && !is_named;
    const char *betza = is_named ? named[slot].betza : slot == SLOT_KING ? "K" : NULL;
    outline_piece *piece = &out->pieces[slot];
    char letter = mntb_capital(value[0]);
    if (letter < 'A' || letter > 'Z' || (!has_move && (value[1] || !betza)) ||
        strlen(value) >= sizeof piece->betza) {
        ini_refuse(in, setting, betza ? "a letter, or -" : "a letter and its move, as in a:BN");
        return;
    }
    int holder = slot_with_letter(out, letter);
    if (holder >= 0)
        remove_piece(out, holder);
    piece->letter = letter;
    snprintf(piece->betza, sizeof piece->betza, "%.47s", has_move ? value + 2 : betza);
    piece->movement = (mntb_movement){0};
    piece->name = is_named ? named[slot].name : NULL;
}

static void read_mobility(ini_section *section, outline *out, int slot, const char *key)
{
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
        char ending[32];
        snprintf(ending, sizeof ending, "%s%c%s", ini_sides[colour], mntb_capital(*key), key + 1);
        const ini_setting *setting = ini_take(section, "mobilityRegion", ending);
        slot_set *confined = &out->roles[CONFINED][colour];
        if (setting)
            *confined = *setting->value == '-' ? *confined & ~SLOT(slot) : *confined | SLOT(slot);
    }
}

/* "*" is for the roles from FLAG_BEARER on. Naming no piece for a flag lets any piece take it. */
static void read_role(section_reader *in, outline *out, size_t index, int colour, const char *side)
{
    const ini_setting *setting = ini_read(in, role_keys[index].key, side);
    if (!setting)
        return;
    outline_role role = role_keys[index].role;
    slot_set set = 0;
    for (const char *at = setting->value; *at && *at != '-'; at += 1 + strspn(at + 1, " \t")) {
        int slot = slot_with_letter(out, *at);
        if (slot >= 0)
            set |= SLOT(slot);
        else if (*at == '*' && role >= FLAG_BEARER)
            set = ALL_SLOTS;
        else
            ini_refuse(in, setting, "letters of the variant's pieces, or -");
    }
    out->roles[role][colour] = set || role != FLAG_BEARER ? set : ALL_SLOTS;
}

static void read_limits(section_reader *in, outline *out)
{
    const ini_setting *setting = ini_read(in, "promotionLimit", "");
    for (const char *at = setting ? setting->value : ""; *at; at += strspn(at, " \t")) {
        int slot = slot_with_letter(out, *at);
        size_t digits = at[1] == ':' ? strspn(at + 2, "0123456789") : 0;
        if (slot < 0 || digits < 1 || digits > 2) {
            ini_refuse(in, setting, "pieces and their limits, as in q:1 r:2");
            return;
        }
        out->pieces[slot].limit = (int)strtol(at + 2, NULL, 10);
        at += 2 + digits;
    }
}

/* Promotion as in shogi. Only which pieces have it matters here. */
static void read_piece_promotions(section_reader *in, outline *out)
{
    const ini_setting *setting = ini_read(in, "promotedPieceType", "");
    slot_set *set = &out->roles[PROMOTING_AS_PIECE][MNTB_WHITE];
    for (const char *at = setting ? setting->value : ""; *at && *at != '-';
         at += 3 + strspn(at + 3, " \t")) {
        int slot = slot_with_letter(out, *at);
        if (slot < 0 || at[1] != ':' || !at[2]) {
            ini_refuse(in, setting, "pieces and what they become, as in p:g r:d");
            return;
        }
        *set = at[2] == '-' ? *set & ~SLOT(slot) : *set | SLOT(slot);
    }
}

void outline_read_pieces(section_reader *in, outline *out)
{
    for (int slot = 0; slot < SLOTS; slot++) {
        char key[24] = "king";
        if (slot < SLOT_FIRST_CUSTOM)
            snprintf(key, sizeof key, "%s", named[slot].key);
        else if (slot < SLOT_KING)
            snprintf(key, sizeof key, "customPiece%d", slot - SLOT_FIRST_CUSTOM + 1);
        read_piece(in, out, slot, key);
        read_mobility(in->section, out, slot, key);
    }
    for (size_t i = 0; i < sizeof role_keys / sizeof *role_keys; i++)
        for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++) {
            read_role(in, out, i, colour, "");
            if (role_keys[i].has_sides)
                read_role(in, out, i, colour, ini_sides[colour]);
        }
    read_limits(in, out);
    read_piece_promotions(in, out);
}

/* A variant in Fairy-Stockfish's terms, which are wider than ours. A section changes its parent's
 * outline exactly as that program's parser would, and conclude.h then finds what mntb can model. */
#ifndef MNTB_VARIANTS_OUTLINE_H
#define MNTB_VARIANTS_OUTLINE_H

#include "chess/variant.h"
#include "notation/variants/section.h"

/* Each key that defines a piece, such as "rook" or "customPiece1", has a slot. Rules belong to the
 * slot, and stay with it when its letter changes. */
enum {
    SLOT_PAWN,
    SLOT_KNIGHT,
    SLOT_BISHOP,
    SLOT_ROOK,
    SLOT_QUEEN,
    SLOT_SILVER = 8,
    SLOT_SOLDIER = 29,
    SLOT_FIRST_CUSTOM = 37,
    SLOT_KING = 62,
    SLOTS
};

typedef uint64_t slot_set;
#define SLOT(slot) ((slot_set)1 << (slot))
#define ALL_SLOTS (SLOT(SLOTS) - 1)

typedef struct outline_piece {
    char letter;    /* a capital, or 0 if the variant lacks the piece */
    char betza[48]; /* empty for a built-in parent's piece, which has `movement` */
    mntb_movement movement;
    const char *name;
    int limit;
    const char *inherited_rule; /* a built-in parent's unmodelled rule, which no key switches off */
} outline_piece;

/* What a set of pieces may do, or have done to it. */
typedef enum outline_role {
    PROMOTED_TO,
    CASTLING_ROOK,
    CASTLING_KING,
    ZEROING,
    PROMOTING_AS_PAWN,
    PROMOTING_AS_PIECE,
    CONFINED,
    FLAG_BEARER,
    EXTINGUISHED,
    CONNECTING,
    PETRIFIED,
    MUTUALLY_IMMUNE,
    ROLES
} outline_role;

enum {
    OUTLINE_MAX_SIDE = 26
};

/* For each rank, a bit for each file. It stays where it is when the board changes. */
typedef struct outline_region {
    uint32_t ranks[OUTLINE_MAX_SIDE];
} outline_region;

/* Arrays of two go by colour, or in castling by wing. Files and ranks count from 0. */
typedef struct outline {
    int files, ranks;
    outline_piece pieces[SLOTS];
    slot_set roles[ROLES][2];
    char start[INI_LINE_SIZE];
    outline_region promotion[2], double_step[2], en_passant[2];
    bool must_promote, has_double_step, immobility_illegal;
    bool castling, chess960, castling_dropped;
    int castling_rank, king_file, king_targets[2], rook_files[2];
    mntb_count_rule count_rule;
    bool pseudo_royal, repetition_ends;
    uint64_t switches[2]; /* a bit for each unmodelled rule of keys.c that is on */
    const char *inherited_rights;
} outline;

/* Adds ranks `first` to `last`, as the side counts them from its own edge. */
void outline_fill_ranks(const outline *of, outline_region *region, int colour, int first, int last);

/* The slot of the key or name, such as "archbishop", or -1. Not for custom pieces. */
int outline_slot_named(const char *name);

/* NULL gives the rules of chess with no pieces, as for a section that has no parent. */
void outline_of_variant(outline *out, const mntb_variant *variant);

/* Reads the keys for the rules that may be modelled; keys.h reads the rest. A fault is named with
 * its line. */
mntb_status outline_apply(outline *out, ini_section *section, mntb_error *error);

/* The part of outline_apply for the pieces and their roles. */
void outline_read_pieces(section_reader *in, outline *out);

#endif

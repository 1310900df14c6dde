/* libmntb: endgame tablebases for any m x n chessboard.
 *
 * Ownership. The caller owns all that it passes in, and the library keeps no pointer to it. The
 * only memory that the library hands out is a tablebase and its statistics.
 *
 * Threads. Any number may call at once, on one tablebase or several, except that mntb_close,
 * mntb_set_cache_size and mntb_set_max_men must have their tablebase to themselves. A probe of
 * cached data takes no lock.
 *
 * Failure. The library never prints or exits, has no global state and installs no signal handler.
 * Results mean nothing unless the status is MNTB_OK. A failed call leaves the tablebase usable.
 *
 * Growth. Later versions may add calls, enumerators and materials, give a meaning to reserved
 * fields, and lengthen mntb_statistics. Treat an unknown status as a failure. */
#ifndef MNTB_MNTB_H
#define MNTB_MNTB_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define MNTB_API __attribute__((visibility("default")))
#else
#define MNTB_API
#endif

#define MNTB_VERSION_MAJOR 2
#define MNTB_VERSION_MINOR 0
#define MNTB_VERSION_PATCH 0

/* Of the library that is linked, as a static string such as "1.0.0". */
MNTB_API const char *mntb_version(void);

#define MNTB_MAX_SIDE 30000
#define MNTB_MAX_SQUARES 1048576
#define MNTB_MAX_PIECES 64
#define MNTB_MAX_MEN 6 /* in a table, kings and pawns included */

/* ---- Errors ---- */

typedef enum mntb_status {
    MNTB_OK = 0,
    MNTB_INVALID_ARGUMENT = 1,     /* such as a null pointer or a field out of range */
    MNTB_BAD_SYNTAX = 2,           /* in the text of a position or a move */
    MNTB_OVER_LIMIT = 3,           /* such as the three above */
    MNTB_ILLEGAL_POSITION = 4,     /* whether or not its table exists */
    MNTB_UNSUPPORTED_MATERIAL = 5, /* legal, but no table could answer */
    MNTB_MISSING_TABLE = 6,        /* the next query looks again; but see mntb_set_max_men */
    MNTB_NEWER_FORMAT = 7,         /* the table needs a later library */
    MNTB_UNREADABLE_FILE = 8,      /* the system would not open or read it */
    MNTB_CORRUPT_FILE = 9,         /* damaged, cut short, misnamed, or not a table */
    MNTB_OUT_OF_MEMORY = 10,
    MNTB_WRITE_FAILED = 11, /* this and the next come only from generating tables */
    MNTB_INTERRUPTED = 12,
    MNTB_BAD_LIBRARY = 13 /* xxHash is older than 0.8; no table is at fault */
} mntb_status;

/* Calls that can fail take one of these last, or NULL. It is written only on failure. */
typedef struct mntb_error {
    mntb_status status;
    char message[508];
} mntb_error;

/* A static string. */
MNTB_API const char *mntb_status_message(mntb_status status);

/* How long work tells of its progress, from 0 to 1, and learns that it must stop: when `go_on`
 * returns 0. One thread calls it at a time. All zeros lets the work run to its end. */
typedef struct mntb_progress {
    int (*go_on)(void *context, const char *stage, double fraction);
    void *context;
} mntb_progress;

/* ---- Positions ---- */

typedef struct mntb_board {
    int32_t files, ranks;
} mntb_board;

/* Counted from 0: a1 is {0, 0}. */
typedef struct mntb_square {
    int16_t file, rank;
} mntb_square;

enum {
    MNTB_WHITE = 0,
    MNTB_BLACK = 1
};
enum {
    MNTB_NO_PIECE = 0,
    MNTB_PAWN,
    MNTB_KNIGHT,
    MNTB_BISHOP,
    MNTB_ROOK,
    MNTB_QUEEN,
    MNTB_KING
};
enum {
    MNTB_WHITE_KINGSIDE = 1,
    MNTB_WHITE_QUEENSIDE = 2,
    MNTB_BLACK_KINGSIDE = 4,
    MNTB_BLACK_QUEENSIDE = 8
};

/* Rules of play; see <mntb/variant.h>. NULL stands for orthodox chess. */
typedef struct mntb_variant mntb_variant;

/* The rule that ends a game after so many moves: a positive number n for an n-move rule, or one of
 * these. Without a named variant, the own rule is fifty moves on 8x8 and none on other boards. */
typedef int32_t mntb_rule;
enum {
    MNTB_OWN_RULE = 0, /* the variant's */
    MNTB_NO_RULE = -1,
    MNTB_MAKRUK = -2, /* or ASEAN's rules, in a variant that has them */
    MNTB_FIFTY_MOVES = 50,
    MNTB_MAX_RULE = 1000000
};

/* Reads "fifty", "makruk", "none" or a number of moves. */
MNTB_API mntb_status mntb_parse_rule(const char *text, mntb_rule *rule, mntb_error *error);

typedef struct mntb_piece {
    mntb_square square;
    uint8_t colour, kind;
} mntb_piece;

/* Start from all zeros: zero is the default of every field but the board and the pieces, which
 * come in any order. Castling rights and an en-passant square that cannot be real are ignored. */
typedef struct mntb_position {
    mntb_board board;
    uint8_t side_to_move;
    uint8_t castling;       /* MNTB_WHITE_KINGSIDE and so on */
    mntb_square en_passant; /* the square passed over; a1 means none */
    int32_t halfmove_clock; /* plies; Makruk's running count if count_limit is set */
    int32_t move_number;
    int32_t count_limit; /* Makruk's limit in plies, if a count is running */
    mntb_rule rule;
    const mntb_variant *variant; /* NULL for the orthodox rules */
    /* Chess960's castling rooks, in the order of the rights: the file + 1, or 0 if outermost. */
    uint8_t rook_files[4];
    int32_t piece_count;
    mntb_piece pieces[MNTB_MAX_PIECES];
} mntb_position;

/* Castling is the king's move of two files. */
typedef struct mntb_move {
    mntb_square from, to;
    uint8_t promotion;
    uint8_t reserved[3];
} mntb_move;

/* Leaves the position as it was unless the move is legal. */
MNTB_API mntb_status mntb_play_move(mntb_position *position, mntb_move move, mntb_error *error);

/* ---- Text, for any material ----
 *
 * A build with -DMNTB_TEXT=OFF lacks these calls, mntb_parse_variant_position and diagram.h. */

/* Reads a FEN, an EPD, a link, a PGN game, a UCI command or a piece list such as "Ka1 Rc4 kd5".
 * `board` is that of a piece list, and a FEN must agree with it; NULL leaves it to the text. */
MNTB_API mntb_status mntb_parse_position(const char *text, const mntb_board *board,
                                         mntb_position *position, mntb_error *error);

/* Reads a legal move in either style. */
MNTB_API mntb_status mntb_parse_move(const mntb_position *position, const char *text,
                                     mntb_move *move, mntb_error *error);

/* Like snprintf: writes what fits, with a NUL, and sets `length` to that of the whole FEN. */
MNTB_API mntb_status mntb_format_fen(const mntb_position *position, char *text, size_t capacity,
                                     size_t *length, mntb_error *error);

typedef enum mntb_move_style {
    MNTB_UCI = 0, /* a1a8 */
    MNTB_SAN = 1  /* Ra8# */
} mntb_move_style;

#define MNTB_MOVE_TEXT_SIZE 32

/* Writes a legal move, with a NUL. */
MNTB_API mntb_status mntb_format_move(const mntb_position *position, mntb_move move,
                                      mntb_move_style style, char text[MNTB_MOVE_TEXT_SIZE],
                                      mntb_error *error);

/* ---- Tablebases ---- */

typedef struct mntb_tablebase mntb_tablebase;

/* The search path is folders separated by colons, or one existing folder whatever its name. Empty
 * entries and missing folders are skipped; NULL searches none. No file is touched until a query
 * needs it. The caller closes the tablebase, which is set to NULL on failure. */
MNTB_API mntb_status mntb_open(const char *search_path, mntb_tablebase **tablebase,
                               mntb_error *error);

/* Frees everything. Accepts NULL. No other call on this tablebase may be running. */
MNTB_API void mntb_close(mntb_tablebase *tablebase);

/* From now on, refuses endings of more than `men` men, from 3 to MNTB_MAX_MEN. A search calls it
 * first, since the tablebase then also remembers which tables are missing: asking again costs no
 * system call. No other call on this tablebase may be running. */
MNTB_API mntb_status mntb_set_max_men(mntb_tablebase *tablebase, int men, mntb_error *error);

/* Forgets which tables are missing. Call it when files have been added to the folders. */
MNTB_API void mntb_rescan(mntb_tablebase *tablebase);

/* Names a table. Either side may come first, and the board may lie either way where the pieces
 * allow that. */
typedef struct mntb_table_id {
    const mntb_variant *variant;
    mntb_board board;
    char material[16]; /* such as "KQvKR", in the variant's letters */
} mntb_table_id;

/* These add one table of either kind, which from then on answers in place of any other for its
 * ending. Bytes are copied, and need no alignment. Unless `id` is NULL it is set to the ending. Its
 * variant has the rules that the table records, and lasts until the tablebase is closed. */
MNTB_API mntb_status mntb_add_table_file(mntb_tablebase *tablebase, const char *path,
                                         mntb_table_id *id, mntb_error *error);
MNTB_API mntb_status mntb_add_table_memory(mntb_tablebase *tablebase, const void *bytes,
                                           size_t size, mntb_table_id *id, mntb_error *error);

/* Counts of men, kings included. Bare kings need no table, so neither is below 2. */
typedef struct mntb_coverage {
    int32_t complete; /* every ending of up to so many has a table */
    int32_t largest;  /* no ending of more has one */
} mntb_coverage;

/* Which DTM tables the tablebase has for a board, in its folders or added. It reads none. */
MNTB_API mntb_status mntb_get_coverage(mntb_tablebase *tablebase, const mntb_variant *variant,
                                       mntb_board board, mntb_coverage *coverage,
                                       mntb_error *error);

/* The same for the tables that give the result and the DTZ under a rule. */
MNTB_API mntb_status mntb_get_dtz_coverage(mntb_tablebase *tablebase, const mntb_variant *variant,
                                           mntb_board board, mntb_rule rule,
                                           mntb_coverage *coverage, mntb_error *error);

/* Decodes every DTM table that it has for the board of up to `men` men, smallest first, so that no
 * later probe waits. MNTB_OVER_LIMIT if the cache filled first, which leaves all else working. */
MNTB_API mntb_status mntb_preload(mntb_tablebase *tablebase, const mntb_variant *variant,
                                  mntb_board board, int men, const mntb_progress *progress,
                                  mntb_error *error);

#define MNTB_DEFAULT_CACHE_SIZE 268435456 /* 256 MiB */

/* Empties the cache of decoded data and sets its limit. Any size works; blocks that are being read
 * stay even if they exceed it. No other call on this tablebase may be running. */
MNTB_API void mntb_set_cache_size(mntb_tablebase *tablebase, size_t bytes);

/* The bytes that the cache holds now. */
MNTB_API size_t mntb_cache_in_use(mntb_tablebase *tablebase);

/* ---- Distance to mate (DTM) ----
 *
 * Either colour may be the stronger side, and bare kings need no table. Distances are in plies
 * (half-moves): a win in p plies is mate in (p + 1) / 2 moves. They allow for castling and en
 * passant, but not for any move-count rule. */

typedef enum mntb_outcome {
    MNTB_LOSS = -1,
    MNTB_DRAW = 0,
    MNTB_WIN = 1
} mntb_outcome;

/* For the side to move. Checkmated is a loss in 0 plies; a draw has -1. */
typedef struct mntb_value {
    mntb_outcome outcome;
    int32_t plies;
} mntb_value;

MNTB_API mntb_status mntb_probe(mntb_tablebase *tablebase, const mntb_position *position,
                                mntb_value *value, mntb_error *error);

/* A position without castling rights, as an engine can make it in a few stores. */
typedef struct mntb_piece_list {
    const mntb_variant *variant;
    mntb_board board;
    const mntb_piece *pieces; /* in any order */
    int32_t count;
    int32_t side_to_move;
    mntb_square en_passant; /* the square passed over; a1 means none */
} mntb_piece_list;

MNTB_API mntb_status mntb_probe_pieces(mntb_tablebase *tablebase, const mntb_piece_list *list,
                                       mntb_value *value, mntb_error *error);
MNTB_API mntb_status mntb_probe_outcome(mntb_tablebase *tablebase, const mntb_piece_list *list,
                                        mntb_outcome *outcome, mntb_error *error);

/* ---- Results under a move-count rule, and the distance to zeroing (DTZ) ---- */

/* For the side to move. A cursed win is a mate that the rule does not leave time for, and a blessed
 * loss is the other side's view of it. */
typedef enum mntb_result {
    MNTB_RESULT_LOSS = -2,
    MNTB_RESULT_BLESSED_LOSS = -1,
    MNTB_RESULT_DRAW = 0,
    MNTB_RESULT_CURSED_WIN = 1,
    MNTB_RESULT_WIN = 2,
    MNTB_RESULT_UNKNOWN = 3
} mntb_result;

/* A static string: "loss", "blessed-loss", "draw", "cursed-win", "win" or "unknown". */
MNTB_API const char *mntb_result_name(mntb_result result);

/* The result from a fresh clock: the fast call for a search. Where only the DTM table is present, a
 * long mate may give MNTB_RESULT_UNKNOWN. */
MNTB_API mntb_status mntb_probe_result(mntb_tablebase *tablebase, const mntb_piece_list *list,
                                       mntb_rule rule, mntb_result *result, mntb_error *error);

/* Starts to bring a position's value from memory, so that the search can do other work before it
 * probes: by mntb_probe_result under the same rule, or by mntb_probe_pieces if that is
 * MNTB_NO_RULE. It does nothing unless the value is in the cache. */
MNTB_API void mntb_prefetch(mntb_tablebase *tablebase, const mntb_piece_list *list, mntb_rule rule);

enum {
    MNTB_KNOWN_OUTCOME = 1,
    MNTB_KNOWN_PLIES = 2,
    MNTB_KNOWN_DTZ = 4
};

/* All that the tables present can tell. A field that is not known is 0. */
typedef struct mntb_assessment {
    mntb_value value;   /* with no rule */
    mntb_result result; /* under the position's rule, from its clock */
    /* Plies to mate or to a move that restarts the count, from a fresh clock. Under an n-move rule,
     * such a move counts 2n + 1 if the win is cursed after it. Positive if the side to move wins,
     * negative if it loses, 0 in a draw, and -1 in checkmate. */
    int32_t dtz;
    unsigned known; /* MNTB_KNOWN_OUTCOME and so on */
} mntb_assessment;

/* Succeeds if the outcome is known: from a table of either kind, or by looking one move ahead. So
 * checkmate, stalemate and mate in one need no table, with any material. */
MNTB_API mntb_status mntb_assess(mntb_tablebase *tablebase, const mntb_position *position,
                                 mntb_assessment *assessment, mntb_error *error);

/* ---- Choosing a move ----
 *
 * These calls share one order, under the position's rule and from its clock. The best result that
 * can be proved comes first. Then the winner takes the shortest mate if that is sure to come in
 * time, and otherwise the least DTZ; the loser takes the longest or the greatest. Following the
 * first move never repeats a won position. Equal moves come in a fixed order. A move's values are
 * the mover's, and count the move itself. */

typedef struct mntb_assessed_move {
    mntb_move move;
    mntb_assessment assessment;
} mntb_assessed_move;

typedef struct mntb_ranked_move {
    mntb_move move;
    mntb_value value;
} mntb_ranked_move;

/* No position of this board and variant with at most so many men has more legal moves. 0 if the
 * board or the number of pieces is out of range. */
MNTB_API size_t mntb_move_bound(const mntb_position *position);

/* Writes the first `capacity` legal moves, best first, and sets `count` to the number of all. A
 * missing table is no failure, and leaves some of a move's assessment unknown, or all of it. */
MNTB_API mntb_status mntb_assess_moves(mntb_tablebase *tablebase, const mntb_position *position,
                                       mntb_assessed_move *moves, size_t capacity, size_t *count,
                                       mntb_error *error);

/* The first of those moves, most often found without assessing the rest. `found` is set to 0 if
 * there is no legal move, and otherwise to 1. */
MNTB_API mntb_status mntb_best_move(mntb_tablebase *tablebase, const mntb_position *position,
                                    mntb_move *move, int *found, mntb_error *error);

/* As mntb_assess_moves, but it fails unless every move's distance to mate is known. */
MNTB_API mntb_status mntb_rank_moves(mntb_tablebase *tablebase, const mntb_position *position,
                                     mntb_ranked_move *moves, size_t capacity, size_t *count,
                                     mntb_error *error);

/* The same for both sides' best moves until mate, one a ply. A draw has no line. It fails if a
 * table that the line needs is missing. */
MNTB_API mntb_status mntb_best_line(mntb_tablebase *tablebase, const mntb_position *position,
                                    mntb_move *moves, size_t capacity, size_t *count,
                                    mntb_error *error);

typedef enum mntb_fit {
    MNTB_FIT_NO = 0,
    MNTB_FIT_YES = 1,
    MNTB_FIT_UNKNOWN = 2 /* the DTZ table is missing */
} mntb_fit;

/* Whether the winner of a position, whose value is given, mates before the rule ends the game: that
 * is, whether the result is a win or a loss. With a NULL tablebase more is unknown. */
MNTB_API mntb_fit mntb_judge_mate(mntb_tablebase *tablebase, const mntb_position *position,
                                  mntb_value value, mntb_rule rule);

/* ---- Many positions at once ----
 *
 * These take the board, the variant and the men from `position`, and ignore its castling rights
 * and en-passant square. Each result is a distance in plies, odd for a win and even for a loss, or
 * else one of these two. */

#define MNTB_SLICE_DRAW (-1)
#define MNTB_SLICE_ILLEGAL (-2)

/* Lifts piece number `piece`, whose square is ignored, and puts it on every square in turn:
 * plies[rank * files + file]. `capacity` must be at least files * ranks. With king and rook against
 * king, lifting the rook is fastest. */
MNTB_API mntb_status mntb_probe_slice(mntb_tablebase *tablebase, const mntb_position *position,
                                      int piece, int32_t *plies, size_t capacity,
                                      mntb_error *error);

/* A slice cut into columns and rows, with one result in each rectangle. Neighbours may be equal.
 * The caller gives the three arrays. */
typedef struct mntb_rectangles {
    int32_t columns, rows;
    int32_t *first_files; /* of each column, and then `files`; room for files + 1 */
    int32_t *first_ranks; /* likewise; room for ranks + 1 */
    int32_t *plies;       /* [row * columns + column]; room for files * ranks */
} mntb_rectangles;

/* For king and rook against king: the slice with the rook lifted, in a time that hardly grows with
 * the board. Each king's file and rank is a column and a row of its own. */
MNTB_API mntb_status mntb_probe_rectangles(mntb_tablebase *tablebase, const mntb_position *position,
                                           mntb_rectangles *rectangles, mntb_error *error);

/* `count` placements of the men. In placement i, piece j stands on squares[i * piece_count + j],
 * and sides[i] is to move, or the position's side if `sides` is NULL. Off the board is illegal. */
MNTB_API mntb_status mntb_probe_many(mntb_tablebase *tablebase, const mntb_position *position,
                                     const mntb_square *squares, const uint8_t *sides, size_t count,
                                     int32_t *plies, mntb_error *error);

/* As mntb_probe_slice and mntb_probe_many, for the DTZ under the position's rule. In place of plies
 * they give a code, which is odd for a win too: 2 * |DTZ| + 1 for a win, 2 * |DTZ| for a loss, and
 * 0 for checkmate. */
MNTB_API mntb_status mntb_probe_dtz_slice(mntb_tablebase *tablebase, const mntb_position *position,
                                          int piece, int32_t *codes, size_t capacity,
                                          mntb_error *error);
MNTB_API mntb_status mntb_probe_dtz_many(mntb_tablebase *tablebase, const mntb_position *position,
                                         const mntb_square *squares, const uint8_t *sides,
                                         size_t count, int32_t *codes, mntb_error *error);

/* `count` slices, of plies or of codes. In slice i, piece j stands on squares[i * piece_count + j],
 * and the results start at i * files * ranks. */
MNTB_API mntb_status mntb_probe_slices(mntb_tablebase *tablebase, const mntb_position *position,
                                       int piece, const mntb_square *squares, size_t count,
                                       int32_t *plies, mntb_error *error);
MNTB_API mntb_status mntb_probe_dtz_slices(mntb_tablebase *tablebase, const mntb_position *position,
                                           int piece, const mntb_square *squares, size_t count,
                                           int32_t *codes, mntb_error *error);

/* Faster than mntb_probe_dtz_slice, where only the result matters: under an
 * n-move rule, any distance from 2 to 2n may be given as 2. */
MNTB_API mntb_status mntb_probe_abridged_slice(mntb_tablebase *tablebase,
                                               const mntb_position *position, int piece,
                                               int32_t *codes, size_t capacity, mntb_error *error);

/* ---- Statistics ---- */

/* One side's wins. The arrays are indexed by plies: odd with that side to move, or else even. */
typedef struct mntb_wins {
    int32_t longest_plies;            /* with that side to move; -1 if it never wins so */
    mntb_piece longest[MNTB_MAX_MEN]; /* a position that attains it */
    const uint64_t *histogram;
    const uint64_t *classes; /* symmetric positions count once */
} mntb_wins;

/* White is the side that was named first, and the board lies as it was named. */
typedef struct mntb_statistics {
    mntb_board board;
    int32_t men;
    int32_t length;    /* of every array in `wins` */
    uint64_t legal[2]; /* by side to move */
    uint64_t drawn[2];
    mntb_wins wins[2];  /* by the winner's colour */
    int32_t horizon[2]; /* for the DTZ, by side to move: the greatest that is not cursed */
} mntb_statistics;

/* Those of the DTM table. They belong to the tablebase, and last until it is closed. */
MNTB_API mntb_status mntb_get_table_statistics(mntb_tablebase *tablebase, const mntb_table_id *id,
                                               const mntb_statistics **statistics,
                                               mntb_error *error);

/* The same for the DTZ under a rule, with codes (see mntb_probe_dtz_slice) in place of plies. */
MNTB_API mntb_status mntb_get_dtz_statistics(mntb_tablebase *tablebase, const mntb_table_id *id,
                                             mntb_rule rule, const mntb_statistics **statistics,
                                             mntb_error *error);

/* These read a whole table and test every checksum. Queries test only the parts that they read. */
MNTB_API mntb_status mntb_check_table(mntb_tablebase *tablebase, const mntb_table_id *id,
                                      mntb_error *error);
MNTB_API mntb_status mntb_check_dtz_table(mntb_tablebase *tablebase, const mntb_table_id *id,
                                          mntb_rule rule, mntb_error *error);

#ifdef __cplusplus
}
#endif

#endif

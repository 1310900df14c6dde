/* libmntb: distance to mate on any m x n chessboard. */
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

#define MNTB_MAX_SIDE 30000
#define MNTB_MAX_SQUARES 1048576
#define MNTB_MAX_PIECES 64

/* ---- Errors ---- */

typedef enum mntb_status {
    MNTB_OK = 0,
    MNTB_INVALID_ARGUMENT = 1,
    MNTB_BAD_SYNTAX = 2,
    MNTB_OVER_LIMIT = 3,
    MNTB_ILLEGAL_POSITION = 4,
    MNTB_UNSUPPORTED_MATERIAL = 5,
    MNTB_MISSING_TABLE = 6,
    MNTB_NEWER_FORMAT = 7,
    MNTB_UNREADABLE_FILE = 8,
    MNTB_CORRUPT_FILE = 9,
    MNTB_OUT_OF_MEMORY = 10,
    MNTB_WRITE_FAILED = 11,
    MNTB_INTERRUPTED = 12
} mntb_status;

/* Calls that can fail take one of these last, or NULL. It is written only on failure. */
typedef struct mntb_error {
    mntb_status status;
    char message[508];
} mntb_error;

/* A static string. */
MNTB_API const char *mntb_status_message(mntb_status status);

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

typedef struct mntb_piece {
    mntb_square square;
    uint8_t colour, kind;
} mntb_piece;

/* Start from all zeros: zero is the default of every field but the board and the pieces. */
typedef struct mntb_position {
    mntb_board board;
    uint8_t side_to_move;
    uint8_t castling;       /* MNTB_WHITE_KINGSIDE and so on */
    mntb_square en_passant; /* the square passed over; a1 means none */
    int32_t halfmove_clock; /* plies; Makruk's running count if count_limit is set */
    int32_t move_number;
    int32_t count_limit; /* Makruk's limit in plies, if a count is running */
    int32_t reserved[4];
    int32_t piece_count;
    mntb_piece pieces[MNTB_MAX_PIECES];
} mntb_position;

/* Castling is the king's move of two files. */
typedef struct mntb_move {
    mntb_square from, to;
    uint8_t promotion;
    uint8_t reserved[3];
} mntb_move;

/* ---- Tablebases ---- */

typedef struct mntb_tablebase mntb_tablebase;

/* Folders separated by colons. NULL searches none. */
MNTB_API mntb_status mntb_open(const char *search_path, mntb_tablebase **tablebase,
                               mntb_error *error);
MNTB_API void mntb_close(mntb_tablebase *tablebase);

/* Adds one table, and reports its board if `board` is not NULL. Safe beside running queries. */
MNTB_API mntb_status mntb_add_file(mntb_tablebase *tablebase, const char *path, mntb_board *board,
                                   mntb_error *error);
/* The bytes are copied. */
MNTB_API mntb_status mntb_add_memory(mntb_tablebase *tablebase, const void *bytes, size_t size,
                                     mntb_board *board, mntb_error *error);

/* ---- Queries ---- */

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

/* The value is the mover's, and counts the move itself. */
typedef struct mntb_ranked_move {
    mntb_move move;
    mntb_value value;
} mntb_ranked_move;

/* Writes the first `capacity` legal moves, best first, and sets `count` to the number of all. */
MNTB_API mntb_status mntb_rank_moves(mntb_tablebase *tablebase, const mntb_position *position,
                                     mntb_ranked_move *moves, size_t capacity, size_t *count,
                                     mntb_error *error);

/* The same for a shortest mate against the longest defence. A draw has no line. */
MNTB_API mntb_status mntb_best_line(mntb_tablebase *tablebase, const mntb_position *position,
                                    mntb_move *moves, size_t capacity, size_t *count,
                                    mntb_error *error);

typedef enum mntb_rule {
    MNTB_NO_RULE = 0,
    MNTB_FIFTY_MOVES = 1,
    MNTB_MAKRUK = 2
} mntb_rule;

/* Whether the mate in `value` comes before the rule, counted from `position`, ends the game. */
MNTB_API int mntb_mate_fits(const mntb_position *position, mntb_value value, mntb_rule rule);

#define MNTB_SLICE_DRAW (-1)
#define MNTB_SLICE_ILLEGAL (-2)

/* Bulk access. Lifts `position`'s piece number `piece` (the rook) and puts it on every square in
 * turn: plies[rank * files + file] is the distance, or one of the two values above. */
MNTB_API mntb_status mntb_probe_slice(mntb_tablebase *tablebase, const mntb_position *position,
                                      int piece, int32_t *plies, size_t capacity,
                                      mntb_error *error);

/* ---- Statistics ---- */

/* White owns the rook. Arrays are indexed by plies: even for Black to move, odd for White. */
typedef struct mntb_statistics {
    mntb_board board;      /* smaller side first */
    int32_t longest_plies; /* White to move; -1 if White never wins */
    int32_t length;        /* of the two arrays */
    uint64_t legal[2];     /* by side to move */
    uint64_t drawn[2];
    const uint64_t *histogram;
    const uint64_t *classes;                        /* symmetric positions count once */
    mntb_square white_king, white_rook, black_king; /* a position that attains longest_plies */
} mntb_statistics;

/* `material` is "KRvK". The result belongs to the tablebase and lasts until it is closed. */
MNTB_API mntb_status mntb_get_statistics(mntb_tablebase *tablebase, const char *material,
                                         mntb_board board, const mntb_statistics **statistics,
                                         mntb_error *error);

/* Reads the whole table and tests every checksum. */
MNTB_API mntb_status mntb_check_integrity(mntb_tablebase *tablebase, const char *material,
                                          mntb_board board, mntb_error *error);

#ifdef __cplusplus
}
#endif

#endif

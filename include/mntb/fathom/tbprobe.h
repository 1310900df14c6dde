/* The probing calls of Fathom (github.com/jdart1/Fathom), answered from mntb's tables. The names,
 * arguments and constants are Fathom's, so an engine that uses it needs no change.
 *
 * The board is 8x8 and the rule is that of fifty moves. Bit 0 of a bitboard is a1, bit 7 is h1 and
 * bit 63 is h8. `ep` is the square passed over, or 0, and `turn` is true for White. As in Fathom, a
 * probe with castling rights fails. Distances to zeroing are never rounded.
 *
 * Any number of threads may probe at once, at the root too, but not during tb_init or tb_free. */
#ifndef TBPROBE_H
#define TBPROBE_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define TB_API __attribute__((visibility("default")))
#else
#define TB_API
#endif

#define TB_MAX_MOVES 193
#define TB_MAX_CAPTURES 64
#define TB_MAX_PLY 256

#define TB_CASTLING_K 1
#define TB_CASTLING_Q 2
#define TB_CASTLING_k 4
#define TB_CASTLING_q 8

#define TB_LOSS 0
#define TB_BLESSED_LOSS 1
#define TB_DRAW 2
#define TB_CURSED_WIN 3
#define TB_WIN 4

#define TB_PROMOTES_NONE 0
#define TB_PROMOTES_QUEEN 1
#define TB_PROMOTES_ROOK 2
#define TB_PROMOTES_BISHOP 3
#define TB_PROMOTES_KNIGHT 4

/* ---- Opening ---- */

/* No table has more men than this. It is 0 if there are none. */
extern TB_API unsigned TB_LARGEST;

/* Closes any tables, and opens those in folders separated by colons. NULL, "" and "<empty>" name
 * none. Finding no table is no failure. The environment variable MNTB_CACHE_MIB, if it is set to a
 * number, gives the size of the cache in place of 256 MiB. */
TB_API bool tb_init(const char *path);
TB_API void tb_free(void);

/* ---- In the search ---- */

#define TB_RESULT_FAILED 0xFFFFFFFF

/* TB_LOSS to TB_WIN, or TB_RESULT_FAILED, as it always is unless `rule50` is 0. */
TB_API unsigned tb_probe_wdl(uint64_t white, uint64_t black, uint64_t kings, uint64_t queens,
                             uint64_t rooks, uint64_t bishops, uint64_t knights, uint64_t pawns,
                             unsigned rule50, unsigned castling, unsigned ep, bool turn);

/* ---- At the root: a move, its result from the clock and its DTZ, packed in one number ---- */

#define TB_RESULT_WDL_SHIFT 0
#define TB_RESULT_TO_SHIFT 4
#define TB_RESULT_FROM_SHIFT 10
#define TB_RESULT_PROMOTES_SHIFT 16
#define TB_RESULT_EP_SHIFT 19
#define TB_RESULT_DTZ_SHIFT 20

#define TB_RESULT_WDL_MASK (15 << TB_RESULT_WDL_SHIFT)
#define TB_RESULT_TO_MASK (63 << TB_RESULT_TO_SHIFT)
#define TB_RESULT_FROM_MASK (63 << TB_RESULT_FROM_SHIFT)
#define TB_RESULT_PROMOTES_MASK (7 << TB_RESULT_PROMOTES_SHIFT)
#define TB_RESULT_EP_MASK (1 << TB_RESULT_EP_SHIFT)
#define TB_RESULT_DTZ_MASK (4095U << TB_RESULT_DTZ_SHIFT)

#define TB_GET_FIELD(packed, FIELD)                                                                \
    (((packed)&TB_RESULT_##FIELD##_MASK) >> TB_RESULT_##FIELD##_SHIFT)
#define TB_GET_WDL(packed) TB_GET_FIELD(packed, WDL)
#define TB_GET_TO(packed) TB_GET_FIELD(packed, TO)
#define TB_GET_FROM(packed) TB_GET_FIELD(packed, FROM)
#define TB_GET_PROMOTES(packed) TB_GET_FIELD(packed, PROMOTES)
#define TB_GET_EP(packed) TB_GET_FIELD(packed, EP)
#define TB_GET_DTZ(packed) TB_GET_FIELD(packed, DTZ)

#define TB_SET_FIELD(packed, FIELD, value)                                                         \
    (((packed) & ~TB_RESULT_##FIELD##_MASK) |                                                      \
     ((value) << TB_RESULT_##FIELD##_SHIFT & TB_RESULT_##FIELD##_MASK))
#define TB_SET_WDL(packed, value) TB_SET_FIELD(packed, WDL, value)
#define TB_SET_TO(packed, value) TB_SET_FIELD(packed, TO, value)
#define TB_SET_FROM(packed, value) TB_SET_FIELD(packed, FROM, value)
#define TB_SET_PROMOTES(packed, value) TB_SET_FIELD(packed, PROMOTES, value)
#define TB_SET_EP(packed, value) TB_SET_FIELD(packed, EP, value)
#define TB_SET_DTZ(packed, value) TB_SET_FIELD(packed, DTZ, value)

#define TB_RESULT_CHECKMATE TB_WIN
#define TB_RESULT_STALEMATE TB_DRAW

/* The best move with the position's result and DTZ, or one of TB_RESULT_CHECKMATE, _STALEMATE and
 * _FAILED. Unless `results` is NULL it has room for TB_MAX_MOVES, and gets every legal move, best
 * first, and then TB_RESULT_FAILED. The best move is a shortest mate if that comes in time, so the
 * move's own DTZ need not be the least. */
TB_API unsigned tb_probe_root(uint64_t white, uint64_t black, uint64_t kings, uint64_t queens,
                              uint64_t rooks, uint64_t bishops, uint64_t knights, uint64_t pawns,
                              unsigned rule50, unsigned castling, unsigned ep, bool turn,
                              unsigned *results);

/* ---- At the root: every move with a rank and a score ---- */

/* Scores are on this scale, which an engine cannot change. */
#define TB_VALUE_DRAW 0
#define TB_VALUE_PAWN 100
#define TB_VALUE_MATE 32000
#define TB_VALUE_INFINITE 32767
#define TB_MAX_MATE_PLY 255

typedef uint16_t TbMove;
#define TB_MOVE_TO(move) (63 & (move))
#define TB_MOVE_FROM(move) (63 & (move) >> 6)
#define TB_MOVE_PROMOTES(move) (7 & (move) >> 12)

struct TbRootMove {
    TbMove move;
    TbMove pv[TB_MAX_PLY]; /* just the move */
    unsigned pvSize;
    int32_t tbScore, tbRank;
};

struct TbRootMoves {
    unsigned size;
    struct TbRootMove moves[TB_MAX_MOVES];
};

/* These return 0 on failure. The moves come best first, and a greater rank is better: 1000 for a
 * win with time to spare, 900 for one that needs the whole clock, less for a cursed win, 0 for a
 * draw, and negative for a loss. After a repetition, a shorter DTZ outranks a longer one. The
 * second call ranks by result alone, as if the clock were 0. */
TB_API int tb_probe_root_dtz(uint64_t white, uint64_t black, uint64_t kings, uint64_t queens,
                             uint64_t rooks, uint64_t bishops, uint64_t knights, uint64_t pawns,
                             unsigned rule50, unsigned castling, unsigned ep, bool turn,
                             bool hasRepeated, bool useRule50, struct TbRootMoves *results);
TB_API int tb_probe_root_wdl(uint64_t white, uint64_t black, uint64_t kings, uint64_t queens,
                             uint64_t rooks, uint64_t bishops, uint64_t knights, uint64_t pawns,
                             unsigned rule50, unsigned castling, unsigned ep, bool turn,
                             bool useRule50, struct TbRootMoves *results);

#ifdef __cplusplus
}
#endif

#endif

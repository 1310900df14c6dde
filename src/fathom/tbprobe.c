/* Fathom's calls, by way of libmntb's public ones. Fathom's interface has no handle, so the one
 * tablebase is a global of this library. */
#include <mntb/fathom/tbprobe.h>
#include <mntb/mntb.h>
#include <stdlib.h>
#include <string.h>

enum {
    CLOCK_LIMIT = 2 * MNTB_FIFTY_MOVES,
    TOP_RANK = 1000,
    LEAST_WINNING_RANK = TOP_RANK - CLOCK_LIMIT,
    WINNING_SCORE = TB_VALUE_MATE - TB_MAX_MATE_PLY - 1
};

static const mntb_board BOARD = {8, 8};

unsigned TB_LARGEST;
static mntb_tablebase *tablebase;

void tb_free(void)
{
    mntb_close(tablebase);
    tablebase = NULL;
    TB_LARGEST = 0;
}

static void set_cache_size(const char *mebibytes)
{
    char *end;
    unsigned long long size = mebibytes ? strtoull(mebibytes, &end, 10) : 0;
    if (size && !*end && size <= SIZE_MAX >> 20)
        mntb_set_cache_size(tablebase, (size_t)size << 20);
}

bool tb_init(const char *path)
{
    tb_free();
    if (!path || !*path || !strcmp(path, "<empty>"))
        return true;
    mntb_coverage dtm, dtz;
    if (mntb_open(path, &tablebase, NULL) || mntb_set_max_men(tablebase, MNTB_MAX_MEN, NULL) ||
        mntb_get_coverage(tablebase, NULL, BOARD, &dtm, NULL) ||
        mntb_get_dtz_coverage(tablebase, NULL, BOARD, MNTB_FIFTY_MOVES, &dtz, NULL)) {
        tb_free();
        return false;
    }
    set_cache_size(getenv("MNTB_CACHE_MIB"));
    int32_t largest = dtm.largest > dtz.largest ? dtm.largest : dtz.largest;
    TB_LARGEST = largest > 2 ? (unsigned)largest : 0;
    return true;
}

/* ---- Positions ---- */

typedef struct bitboards {
    uint64_t white, black, kings, queens, rooks, bishops, knights, pawns;
} bitboards;

/* A piece is copied from these tables in two stores, to match the probe's two loads. Written field
 * by field, it would stall the processor's store forwarding. */
// clang-format off
#define RANK(r) {0, r}, {1, r}, {2, r}, {3, r}, {4, r}, {5, r}, {6, r}, {7, r}
#define KIND(k) {{0, 0}, MNTB_WHITE, k}, {{0, 0}, MNTB_BLACK, k}
// clang-format on
static const mntb_square SQUARES[64] = {RANK(0), RANK(1), RANK(2), RANK(3),
                                        RANK(4), RANK(5), RANK(6), RANK(7)};
static const mntb_piece PIECES[16] = {KIND(0), KIND(1), KIND(2), KIND(3),
                                      KIND(4), KIND(5), KIND(6), KIND(7)};

static unsigned number_of(mntb_square square)
{
    return (unsigned)(8 * square.rank + square.file);
}

/* The number of pieces, or 0, which no position has, if there are more than a table holds. Each bit
 * of a piece's kind has a bitboard, so that finding the kind takes no branch. */
static inline int list_pieces(bitboards men, mntb_piece pieces[MNTB_MAX_MEN])
{
    _Static_assert(MNTB_PAWN == 1 && MNTB_KING == 6, "the kinds run from the pawn to the king");
    uint64_t ones = men.pawns | men.bishops | men.queens;
    uint64_t twos = men.knights | men.bishops | men.kings;
    uint64_t fours = men.rooks | men.queens | men.kings;
    int count = 0;
    for (uint64_t left = men.white | men.black; left; left &= left - 1) {
        if (count == MNTB_MAX_MEN)
            return 0;
        unsigned at = (unsigned)__builtin_ctzll(left);
        uint64_t kind = (ones >> at & 1) + 2 * (twos >> at & 1) + 4 * (fours >> at & 1);
        pieces[count] = PIECES[2 * kind + (men.black >> at & 1)];
        pieces[count++].square = SQUARES[at];
    }
    return count;
}

static unsigned wdl_of(mntb_result result)
{
    return (unsigned)(result - MNTB_RESULT_LOSS);
}

unsigned tb_probe_wdl(uint64_t white, uint64_t black, uint64_t kings, uint64_t queens,
                      uint64_t rooks, uint64_t bishops, uint64_t knights, uint64_t pawns,
                      unsigned rule50, unsigned castling, unsigned ep, bool turn)
{
    if (rule50 || castling)
        return TB_RESULT_FAILED;
    mntb_piece pieces[MNTB_MAX_MEN];
    int count = list_pieces(
        (bitboards){white, black, kings, queens, rooks, bishops, knights, pawns}, pieces);
    mntb_piece_list list = {NULL, BOARD, pieces, count, !turn, SQUARES[ep % 64]};
    mntb_result result;
    if (mntb_probe_result(tablebase, &list, MNTB_FIFTY_MOVES, &result, NULL) ||
        result == MNTB_RESULT_UNKNOWN)
        return TB_RESULT_FAILED;
    return wdl_of(result);
}

/* ---- The root ---- */

typedef struct root {
    mntb_position position;
    size_t count;
    mntb_assessed_move moves[TB_MAX_MOVES];
} root;

/* False unless every move's result is known. */
static bool assess_root(bitboards men, unsigned rule50, unsigned ep, bool turn, root *self)
{
    self->position =
        (mntb_position){.board = BOARD,
                        .side_to_move = !turn,
                        .en_passant = SQUARES[ep % 64],
                        .halfmove_clock = rule50 < INT16_MAX ? (int32_t)rule50 : INT16_MAX,
                        .rule = MNTB_FIFTY_MOVES};
    self->position.piece_count = list_pieces(men, self->position.pieces);
    if (mntb_assess_moves(tablebase, &self->position, self->moves, TB_MAX_MOVES, &self->count,
                          NULL) ||
        self->count >= TB_MAX_MOVES)
        return false;
    for (size_t i = 0; i < self->count; i++)
        if (self->moves[i].assessment.result == MNTB_RESULT_UNKNOWN)
            return false;
    return true;
}

/* Without a DTZ table the result is known only where the mate comes in time or cannot. The distance
 * to mate then stands in: it is no less than the DTZ, and best play makes it fall too. */
static int distance_of(const mntb_assessment *assessment)
{
    return assessment->known & MNTB_KNOWN_DTZ ? abs(assessment->dtz) : assessment->value.plies;
}

static unsigned promotion_of(mntb_move move)
{
    return move.promotion ? TB_PROMOTES_QUEEN + MNTB_QUEEN - move.promotion : TB_PROMOTES_NONE;
}

static unsigned pack(mntb_move move, const mntb_assessment *assessment, uint64_t pawns, unsigned ep)
{
    unsigned from = number_of(move.from), to = number_of(move.to);
    unsigned en_passant = ep && to == ep && pawns >> from & 1 && move.from.file != move.to.file;
    return wdl_of(assessment->result) << TB_RESULT_WDL_SHIFT | to << TB_RESULT_TO_SHIFT |
           from << TB_RESULT_FROM_SHIFT | promotion_of(move) << TB_RESULT_PROMOTES_SHIFT |
           en_passant << TB_RESULT_EP_SHIFT |
           (unsigned)distance_of(assessment) << TB_RESULT_DTZ_SHIFT;
}

unsigned tb_probe_root(uint64_t white, uint64_t black, uint64_t kings, uint64_t queens,
                       uint64_t rooks, uint64_t bishops, uint64_t knights, uint64_t pawns,
                       unsigned rule50, unsigned castling, unsigned ep, bool turn,
                       unsigned *results)
{
    bitboards men = {white, black, kings, queens, rooks, bishops, knights, pawns};
    root self;
    mntb_assessment own;
    if (castling || !assess_root(men, rule50, ep, turn, &self) ||
        mntb_assess(tablebase, &self.position, &own, NULL) || own.result == MNTB_RESULT_UNKNOWN)
        return TB_RESULT_FAILED;
    for (size_t i = 0; results && i <= self.count; i++)
        results[i] = i < self.count ? pack(self.moves[i].move, &self.moves[i].assessment, pawns, ep)
                                    : TB_RESULT_FAILED;
    if (!self.count)
        return own.result == MNTB_RESULT_DRAW ? TB_RESULT_STALEMATE : TB_RESULT_CHECKMATE;
    return pack(self.moves[0].move, &own, pawns, ep);
}

static void set_move(struct TbRootMove *entry, mntb_move move, int rank, int score)
{
    entry->move =
        (TbMove)(promotion_of(move) << 12 | number_of(move.from) << 6 | number_of(move.to));
    entry->pv[0] = entry->move;
    entry->pvSize = 1;
    entry->tbRank = rank;
    entry->tbScore = score;
}

/* Wins rank alike while there is a ply to spare, which leaves the choice to the engine's search.
 * Losses rank alike while the winner could take twice as long. */
static int rank_by_dtz(const mntb_assessment *assessment, int clock, bool has_repeated)
{
    int distance = distance_of(assessment), at_zeroing = clock + distance;
    int by_clock = at_zeroing < TOP_RANK ? TOP_RANK - at_zeroing : 1;
    bool is_easy = assessment->value.outcome == MNTB_WIN ? at_zeroing < CLOCK_LIMIT && !has_repeated
                                                         : at_zeroing + distance < CLOCK_LIMIT;
    return assessment->value.outcome * (is_easy ? TOP_RANK : by_clock);
}

/* A cursed win is worth up to half a pawn, the more the nearer it is to a win. */
static int score_of_rank(int rank, bool use_rule)
{
    int sign = (rank > 0) - (rank < 0), nearness = abs(rank) - (LEAST_WINNING_RANK - CLOCK_LIMIT);
    if (!use_rule || abs(rank) >= LEAST_WINNING_RANK)
        return sign * WINNING_SCORE;
    return sign * (nearness > 3 ? nearness : 3) * TB_VALUE_PAWN / (2 * CLOCK_LIMIT);
}

int tb_probe_root_dtz(uint64_t white, uint64_t black, uint64_t kings, uint64_t queens,
                      uint64_t rooks, uint64_t bishops, uint64_t knights, uint64_t pawns,
                      unsigned rule50, unsigned castling, unsigned ep, bool turn, bool hasRepeated,
                      bool useRule50, struct TbRootMoves *results)
{
    bitboards men = {white, black, kings, queens, rooks, bishops, knights, pawns};
    root self;
    if (castling || !results || !assess_root(men, rule50, ep, turn, &self))
        return 0;
    results->size = (unsigned)self.count;
    for (size_t i = 0; i < self.count; i++) {
        int rank =
            rank_by_dtz(&self.moves[i].assessment, self.position.halfmove_clock, hasRepeated);
        set_move(&results->moves[i], self.moves[i].move, rank, score_of_rank(rank, useRule50));
    }
    return 1;
}

int tb_probe_root_wdl(uint64_t white, uint64_t black, uint64_t kings, uint64_t queens,
                      uint64_t rooks, uint64_t bishops, uint64_t knights, uint64_t pawns,
                      unsigned rule50, unsigned castling, unsigned ep, bool turn, bool useRule50,
                      struct TbRootMoves *results)
{
    static const int ranks[] = {0, LEAST_WINNING_RANK - 1, TOP_RANK};
    static const int scores[] = {TB_VALUE_DRAW, TB_VALUE_DRAW + 2, WINNING_SCORE};
    (void)rule50;
    bitboards men = {white, black, kings, queens, rooks, bishops, knights, pawns};
    root self;
    if (castling || !results || !assess_root(men, 0, ep, turn, &self))
        return 0;
    results->size = (unsigned)self.count;
    for (size_t i = 0; i < self.count; i++) {
        const mntb_assessment *found = &self.moves[i].assessment;
        int sign = found->value.outcome, degree = useRule50 ? abs(found->result) : 2 * abs(sign);
        set_move(&results->moves[i], self.moves[i].move, sign * ranks[degree],
                 sign * scores[degree]);
    }
    return 1;
}

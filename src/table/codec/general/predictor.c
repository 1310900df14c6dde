#include "table/codec/general/predictor.h"

/* So many files and ranks back for the man who varies fastest, and then for the next. */
typedef struct row_offset {
    int8_t files, ranks, next_files, next_ranks;
} row_offset;

static const row_offset OFFSETS[] = {
    {0, 0, 0, 0},  {1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}, {1, 1, 0, 0},
    {-1, 1, 0, 0}, {2, 0, 0, 0}, {0, 2, 0, 0}, {0, 0, 2, 0}, {1, 0, 1, 0}, {-1, 0, 1, 0},
    {0, -1, 1, 0}, {3, 0, 0, 0}, {4, 0, 0, 0}, {0, 0, 1, 1}, {0, 0, -1, 1}};

/* The predictors are each of the offsets alone, and then these sets of them. */
static const uint8_t SETS[][3] = {{1, 2},    {1, 3},    {2, 3},    {1, 4},    {2, 4},
                                  {3, 4},    {5, 1},    {7, 1},    {6, 1},    {5, 3},
                                  {6, 3},    {1, 2, 3}, {1, 2, 4}, {1, 3, 4}, {2, 3, 4},
                                  {1, 2, 6}, {1, 3, 7}, {2, 3, 8}, {1, 3, 9}, {3, 4, 16}};

enum {
    OFFSET_COUNT = sizeof OFFSETS / sizeof *OFFSETS
};
_Static_assert(OFFSET_COUNT + sizeof SETS / sizeof *SETS == MNTB_PREDICTORS, "all are listed");

static mntb_predictor predictor_of(mntb_board board, const uint8_t offsets[3])
{
    mntb_predictor predictor = {0};
    int64_t area = mntb_area(board), sum = 0, most = 0;
    for (; predictor.rows < 3 && offsets[predictor.rows]; predictor.rows++) {
        row_offset offset = OFFSETS[offsets[predictor.rows]];
        int64_t squares = offset.files + offset.ranks * board.files;
        int64_t next_squares = offset.next_files + offset.next_ranks * board.files;
        int64_t back = (squares + next_squares * area) * area;
        if (back <= 0 || back >= 2 * (int64_t)MNTB_MAX_BLOCK_VALUES)
            return (mntb_predictor){.reach = UINT32_MAX};
        predictor.back[predictor.rows] = (uint32_t)back;
        sum += back;
        most = back > most ? back : most;
    }
    predictor.reach = (uint32_t)(predictor.rows == 2 ? sum : most);
    return predictor;
}

void mntb_list_predictors(mntb_board board, mntb_predictor predictors[MNTB_PREDICTORS])
{
    for (int i = 0; i < MNTB_PREDICTORS; i++)
        predictors[i] = predictor_of(board, i < OFFSET_COUNT ? (uint8_t[3]){(uint8_t)i}
                                                             : SETS[i - OFFSET_COUNT]);
}

/* Swaps the off-diagonal quarters of each square of 2, then 4, and then 8 bytes a side. */
static inline void transpose_8_by_8(const uint8_t *codes, size_t area, uint8_t *transposed)
{
    static const uint64_t low_halves[] = {0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0xffffffff};
    uint64_t rows[8];
    for (size_t i = 0; i < 8; i++) {
        memcpy(&rows[i], codes + i * area, sizeof *rows);
        rows[i] = mntb_little_endian(rows[i]);
    }
#pragma GCC unroll 12
    for (int swap = 0; swap < 12; swap++) {
        int half = 1 << swap / 4, pair = swap % 4, upper = pair / half * 2 * half + pair % half;
        uint64_t differ = ((rows[upper] >> 8 * half) ^ rows[upper + half]) & low_halves[swap / 4];
        rows[upper] ^= differ << 8 * half;
        rows[upper + half] ^= differ;
    }
    for (size_t i = 0; i < 8; i++) {
        uint64_t row = mntb_little_endian(rows[i]);
        memcpy(transposed + i * area, &row, sizeof row);
    }
}

/* The last eight lines may overlap the eight before them. */
void mntb_transpose_codes(const uint8_t *codes, size_t area, size_t count, uint8_t *transposed)
{
    for (size_t start = 0; start < count; start += area * area)
        for (size_t down = 0; down < area; down += 8)
            for (size_t across = 0; across < area; across += 8) {
                size_t row = down + 8 < area ? down : area - 8;
                size_t column = across + 8 < area ? across : area - 8;
                transpose_8_by_8(codes + start + row * area + column, area,
                                 transposed + start + column * area + row);
            }
}

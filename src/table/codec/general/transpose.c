/* A square is transposed in tiles of 16 x 16 codes, with vectors that every processor has. */
#include "table/codec/general/transpose.h"

#include <string.h>

enum {
    TILE = 16
};

typedef uint8_t tile_row __attribute__((vector_size(TILE)));

#ifdef __clang__
#define SHUFFLE __builtin_shufflevector
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (tile_row){__VA_ARGS__})
#endif

/* A perfect shuffle of the tile rotates the eight bits of a code's place by one, so four of them
 * swap its row with its column. */
static inline void transpose_tile(const uint8_t *codes, size_t area, uint8_t *transposed)
{
    tile_row rows[5][TILE];
#pragma GCC unroll 16
    for (size_t i = 0; i < TILE; i++)
        memcpy(&rows[0][i], codes + i * area, TILE);
#pragma GCC unroll 32
    for (size_t step = 0; step < 32; step++) {
        size_t round = step / 8, i = step % 8;
        tile_row a = rows[round][i], b = rows[round][i + 8], *pair = &rows[round + 1][2 * i];
        pair[0] = SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
        pair[1] = SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
    }
#pragma GCC unroll 16
    for (size_t i = 0; i < TILE; i++)
        memcpy(transposed + i * area, &rows[4][i], TILE);
}

static void transpose_square(const uint8_t *codes, size_t area, uint8_t *transposed)
{
    if (area < TILE) {
        for (size_t row = 0; row < area; row++)
            for (size_t column = 0; column < area; column++)
                transposed[column * area + row] = codes[row * area + column];
        return;
    }
    /* The last tile of a line may overlap the one before it. */
    for (size_t down = 0; down < area; down += TILE)
        for (size_t across = 0; across < area; across += TILE) {
            size_t row = down + TILE < area ? down : area - TILE;
            size_t column = across + TILE < area ? across : area - TILE;
            transpose_tile(codes + row * area + column, area, transposed + column * area + row);
        }
}

void mntb_transpose_codes(const uint8_t *codes, size_t area, size_t count, uint8_t *transposed)
{
    for (size_t start = 0; start < count; start += area * area)
        transpose_square(codes + start, area, transposed + start);
}

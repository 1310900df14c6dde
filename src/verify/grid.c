#include "grid.h"

#include <string.h>

typedef int16_t lanes __attribute__((vector_size(LANES * sizeof(int16_t))));
typedef int16_t half_lanes __attribute__((vector_size(sizeof(lanes) / 2)));
typedef uint8_t half_bytes __attribute__((vector_size(sizeof(half_lanes))));

static const union {
    uint8_t bytes[2];
    int16_t number;
} BYTES_IN_LANE = {{0, 1}};

bool verify_grid_start(grid *self, mntb_board board)
{
    *self = (grid){board, .cuts = calloc((size_t)cut_words(board), sizeof *self->cuts)};
    bool started = self->cuts;
    for (int direction = FILES; direction <= RANKS; direction++) {
        size_t lines = (size_t)side_of(board, direction) + LANES;
        self->starts[direction] = calloc(lines, sizeof(int16_t));
        self->band_of[direction] = calloc(lines, sizeof(int16_t));
        started &= self->starts[direction] && self->band_of[direction];
    }
    return started;
}

void verify_grid_free(grid *self)
{
    for (int direction = FILES; direction <= RANKS; direction++) {
        free(self->starts[direction]);
        free(self->band_of[direction]);
    }
    free(self->cuts);
}

/* Gives each line within `reach` of the square's a band of its own. */
void verify_cut_around(grid *self, mntb_square square, int reach)
{
    for (int direction = FILES; direction <= RANKS; direction++) {
        uint64_t *cuts = self->cuts + first_cut_word(self->board, direction);
        int middle = direction == FILES ? square.file : square.rank;
        unsigned last = (unsigned)lesser(middle + reach + 1, side_of(self->board, direction) - 1);
        for (unsigned line = (unsigned)greater(middle - reach, 0); line <= last; line++)
            cuts[line / 64] |= UINT64_C(1) << line % 64;
    }
}

void verify_finish_grid(grid *self)
{
    for (int direction = FILES; direction <= RANKS; direction++) {
        uint64_t *words = self->cuts + first_cut_word(self->board, direction);
        int16_t *starts = self->starts[direction], *band_of = self->band_of[direction];
        int side = side_of(self->board, direction), count = 0;
        words[0] |= 1;
        for (int word = 0; word <= side / 64; word++) {
            for (uint64_t cuts = words[word]; cuts; cuts &= cuts - 1) {
                int line = 64 * word + __builtin_ctzll(cuts);
                starts[count] = (int16_t)line;
                band_of[line] = (int16_t)count++;
            }
            words[word] = 0;
        }
        for (int lane = 0; lane < LANES; lane++)
            starts[count + lane] = (int16_t)side;
        self->bands[direction] = count;
    }
}

/* LANES bands of the grid lie within LANES of a layer's. This finds how far each is past the first
 * of those, and returns how many there may be. */
static inline int pick_bands(const layer *slice, int direction, const lanes *lines, int first,
                             lanes *picks)
{
    const int16_t *starts = slice->starts[direction] + first + 1;
    int count = lesser(slice->bands[direction] - first, LANES);
    *picks = (lanes){0};
    for (int band = 0; band < count; band += STRIDE)
        *picks += (starts[band] > *lines) + (starts[band + 1] > *lines) +
                  (starts[band + 2] > *lines) + (starts[band + 3] > *lines) + STRIDE;
    return count;
}

/* The first lines of LANES bands. Past the last band, the board's last line stands in. */
static inline void lines_from(const grid *self, int direction, int first, lanes *lines)
{
    memcpy(lines, self->starts[direction] + first, sizeof *lines);
    *lines += *lines == (int16_t)side_of(self->board, direction);
}

/* A layer's part of a tile, which is LANES by LANES cells of the grid. */
typedef struct tile_part {
    uint16_t rows[LANES][LANES]; /* the layer's, spread over the grid's columns */
    lanes picks[2];
    int first[2]; /* the layer's bands at the tile's corner */
} tile_part;

/* To the tile whose first line is `line`, which comes next in that direction. */
static inline void move_on(const layer *slice, int direction, int line, tile_part *part)
{
    int last = part->first[direction] + part->picks[direction][LANES - 1];
    part->first[direction] = last + (slice->starts[direction][last + 1] == line);
}

/* Processors shuffle half a vector much faster than a whole one. */
static inline void spread_halves(const uint16_t *cells, ptrdiff_t width, int rows, int first_lane,
                                 tile_part *part)
{
    half_lanes picks;
    memcpy(&picks, (const int16_t *)&part->picks[FILES] + first_lane, sizeof picks);
    cells += picks[0];
    half_bytes bytes = (half_bytes)((picks - picks[0]) * 0x0202 + BYTES_IN_LANE.number);
    for (int row = 0; row < rows; row += STRIDE)
        for (int i = row; i < row + STRIDE; i++) {
            half_bytes read, spread;
            memcpy(&read, cells + i * width, sizeof read);
#ifdef __clang__
            for (size_t byte = 0; byte < sizeof read; byte++)
                spread[byte] = read[bytes[byte]];
#else
            spread = __builtin_shuffle(read, bytes);
#endif
            memcpy(part->rows[i] + first_lane, &spread, sizeof spread);
        }
}

static inline void take_part(const layer *slice, const lanes *ranks, tile_part *part)
{
    int rows = pick_bands(slice, RANKS, ranks, part->first[RANKS], &part->picks[RANKS]);
    ptrdiff_t width = slice->bands[FILES];
    const uint16_t *cells = slice->cells + part->first[RANKS] * width + part->first[FILES];
    spread_halves(cells, width, rows, 0, part);
    spread_halves(cells, width, rows, LANES / 2, part);
}

static inline void fill_tile(const tile_part *parts, int count, int rows, uint16_t *cells,
                             ptrdiff_t width)
{
    for (int first = 0; first < rows; first += STRIDE) {
        uint16_t best[STRIDE][LANES] = {{NOT_A_MOVE}};
        for (const tile_part *part = parts; part < parts + count; part++)
            for (int i = 0; i < STRIDE; i++)
                keep_worthier(best[i], part->rows[part->picks[RANKS][first + i]]);
        for (int i = 0; i < STRIDE; i++)
            memcpy(cells + (first + i) * width, best[i], sizeof best[i]);
    }
}

VECTORISED void verify_overlay(const grid *self, const layer *const *layers, int count,
                               uint16_t *cells)
{
    tile_part parts[MOST_LAYERS];
    ptrdiff_t width = padded(self->bands[FILES]);
    lanes lines;
    for (int column = 0; column < width; column += LANES) {
        lines_from(self, FILES, column, &lines);
        for (int i = 0; i < count; i++) {
            if (column)
                move_on(layers[i], FILES, lines[0], &parts[i]);
            else
                parts[i].first[FILES] = 0;
            parts[i].first[RANKS] = 0;
            pick_bands(layers[i], FILES, &lines, parts[i].first[FILES], &parts[i].picks[FILES]);
        }
        for (int row = 0; row < self->bands[RANKS]; row += LANES) {
            lines_from(self, RANKS, row, &lines);
            for (int i = 0; i < count; i++) {
                if (row)
                    move_on(layers[i], RANKS, lines[0], &parts[i]);
                take_part(layers[i], &lines, &parts[i]);
            }
            fill_tile(parts, count, lesser(self->bands[RANKS] - row, LANES),
                      cells + row * width + column, width);
        }
    }
}

/* The kernel, for a file that has defined `vector`, `any_bit` and `transpose` for its processor. */
#include "solve/general/kernel.h"

#include <string.h>

enum {
    LANES = sizeof(vector) / sizeof(uint64_t)
};

static inline vector load(const uint64_t *words)
{
    vector loaded;
    memcpy(&loaded, words, sizeof loaded);
    return loaded;
}

static inline void store(uint64_t *words, vector value)
{
    memcpy(words, &value, sizeof value);
}

static void unite(uint64_t *reach, size_t count, const shifted_words *terms, int term_count)
{
    enum {
        VECTORS = 4,
        WORDS = VECTORS * LANES
    };
    const shifted_words *end = terms + term_count;
    size_t i = 0;
    for (; i + WORDS <= count; i += WORDS) {
        vector sums[VECTORS] = {{0}};
        for (const shifted_words *term = terms; term < end; term++)
            for (size_t v = 0; v < VECTORS; v++)
                sums[v] |=
                    (load(term->words + i + v * LANES) << term->left >> term->right) & term->mask;
        for (size_t v = 0; v < VECTORS; v++)
            store(reach + i + v * LANES, sums[v]);
    }
    for (; i < count; i++) {
        uint64_t sum = 0;
        for (const shifted_words *term = terms; term < end; term++)
            sum |= (term->words[i] << term->left >> term->right) & term->mask;
        reach[i] = sum;
    }
}

static size_t take(uint64_t *open, uint64_t *taken, const uint64_t *reach, const uint64_t *apart,
                   int invert, size_t count, uint32_t *changed)
{
    uint64_t flip = invert ? ~UINT64_C(0) : 0;
    size_t found = 0, i = 0;
    for (; i + LANES <= count; i += LANES) {
        vector before = load(open + i);
        vector fresh = before & ((load(reach + i) & load(apart + i)) ^ flip);
        store(taken + i, fresh);
        if (!any_bit(fresh))
            continue;
        store(open + i, before ^ fresh);
        for (size_t word = i; word < i + LANES; word++) {
            changed[found] = (uint32_t)word;
            found += taken[word] != 0;
        }
    }
    for (; i < count; i++) {
        taken[i] = open[i] & ((reach[i] & apart[i]) ^ flip);
        open[i] ^= taken[i];
        changed[found] = (uint32_t)i;
        found += taken[i] != 0;
    }
    return found;
}

static void paint(int16_t *values, size_t row_length, changed_words bits, int16_t value)
{
    enum {
        WIDTH = sizeof(vector) / sizeof(int16_t)
    };
    typedef int16_t short_vector __attribute__((vector_size(sizeof(vector))));
    short_vector places = {0};
    for (int lane = 0; lane < WIDTH; lane++)
        places[lane] = (int16_t)(1 << lane);
    for (size_t i = 0; i < bits.count; i++) {
        size_t row = bits.rows[i];
        uint64_t word = bits.words[row] & bits.mask[row];
        for (size_t first = 0; first < WORD_BITS; first += WIDTH) {
            int16_t *some = values + row * row_length + first;
            short_vector kept = (places & (int16_t)(word >> first)) == 0, old;
            memcpy(&old, some, sizeof old);
            short_vector painted = (old & kept) | (value & ~kept);
            memcpy(some, &painted, sizeof painted);
        }
    }
}

/* ---- A man's moves ----
 *
 * A line is the words that differ only in his square. Eight lines at a time are copied into a tile,
 * side by side, so that the same vector code moves him whatever his stride. */

enum {
    CELL_VECTORS = TILE_LINES / LANES
};
typedef vector cell[CELL_VECTORS];

static void move_in_tile(general_route route, cell *restrict targets, cell *restrict apart,
                         cell *restrict reach)
{
    const uint16_t *leap = route.leaps;
    for (int32_t square = 0; square < route.area; square++) {
        cell sum = {{0}};
        for (int i = 0; i < route.leap_count; i++, leap++)
            for (int v = 0; v < CELL_VECTORS; v++)
                sum[v] |= targets[*leap][v];
        for (int v = 0; v < CELL_VECTORS; v++)
            reach[square][v] = sum[v];
    }
    cell ahead = {{0}};
    for (size_t i = 0; i < route.ray_length; i++)
        for (size_t v = 0, square = route.rays[i]; v < CELL_VECTORS; v++) {
            reach[square][v] |= ahead[v];
            ahead[v] = targets[square][v] | (ahead[v] & apart[square][v]);
        }
}

/* Where the lines of a tile start. One that comes twice does no harm. */
typedef struct tile_lines {
    size_t starts[TILE_LINES], stride, area;
} tile_lines;

/* Of `count` things taken `size` at a time, the last group overlaps the one before it. */
static inline size_t group_start(size_t first, size_t size, size_t count)
{
    return first + size <= count ? first : count - size;
}

static inline void fill_tile(uint64_t *tile, const uint64_t *words, const tile_lines *lines)
{
    size_t area = lines->area;
    if (lines->stride >= TILE_LINES) {
        words += lines->starts[0];
        for (size_t square = 0; square < area; square++, words += lines->stride)
            for (size_t line = 0; line < TILE_LINES; line += LANES)
                store(tile + square * TILE_LINES + line, load(words + line));
    } else if (lines->stride == 1 && area >= LANES) {
        for (size_t line = 0; line < TILE_LINES; line += LANES)
            for (size_t first = 0; first < area; first += LANES) {
                size_t square = group_start(first, LANES, area);
                vector block[LANES];
                for (size_t i = 0; i < LANES; i++)
                    block[i] = load(words + lines->starts[line + i] + square);
                transpose(block);
                for (size_t i = 0; i < LANES; i++)
                    store(tile + (square + i) * TILE_LINES + line, block[i]);
            }
    } else {
        for (size_t square = 0; square < area; square++)
            for (size_t line = 0; line < TILE_LINES; line++)
                *tile++ = words[lines->starts[line] + square * lines->stride];
    }
}

static inline void add_to(uint64_t *words, vector more)
{
    store(words, load(words) | more);
}

static inline void add_tile(uint64_t *words, const uint64_t *tile, const tile_lines *lines)
{
    size_t area = lines->area;
    if (lines->stride >= TILE_LINES) {
        words += lines->starts[0];
        for (size_t square = 0; square < area; square++, words += lines->stride)
            for (size_t line = 0; line < TILE_LINES; line += LANES)
                add_to(words + line, load(tile + square * TILE_LINES + line));
    } else if (lines->stride == 1 && area >= LANES) {
        for (size_t line = 0; line < TILE_LINES; line += LANES)
            for (size_t first = 0; first < area; first += LANES) {
                size_t square = group_start(first, LANES, area);
                vector block[LANES];
                for (size_t i = 0; i < LANES; i++)
                    block[i] = load(tile + (square + i) * TILE_LINES + line);
                transpose(block);
                for (size_t i = 0; i < LANES; i++)
                    add_to(words + lines->starts[line + i] + square, block[i]);
            }
    } else {
        for (size_t square = 0; square < area; square++)
            for (size_t line = 0; line < TILE_LINES; line++)
                words[lines->starts[line] + square * lines->stride] |= *tile++;
    }
}

static void move_lines(uint64_t *reach, general_lines words, const tile_lines *lines,
                       const general_route *route, uint64_t *tile)
{
    size_t size = TILE_LINES * (lines->area + 1);
    uint64_t *targets = tile, *apart = tile + size, *found = tile + 2 * size;
    fill_tile(targets, words.targets, lines);
    if (route->ray_length)
        fill_tile(apart, words.apart, lines);
    move_in_tile(*route, (cell *)targets, (cell *)apart, (cell *)found);
    add_tile(reach, found, lines);
}

/* The tile starts as zeros, and nothing is ever copied to the square off the board. */
static void moves(uint64_t *reach, general_lines words, const general_route *route, uint64_t *tile)
{
    size_t stride = words.stride, span = stride * (size_t)route->area;
    tile_lines lines = {.stride = stride, .area = (size_t)route->area};
    if (stride >= TILE_LINES) {
        for (size_t start = 0; start < words.count; start += span)
            for (size_t first = 0; first < stride; first += TILE_LINES) {
                lines.starts[0] = start + group_start(first, TILE_LINES, stride);
                move_lines(reach, words, &lines, route, tile);
            }
        return;
    }
    int gathered = 0;
    for (size_t start = 0; start < words.count; start += span)
        for (size_t offset = 0; offset < stride; offset++) {
            lines.starts[gathered++] = start + offset;
            if (gathered == TILE_LINES || start + span + offset + 1 == words.count + stride) {
                move_lines(reach, words, &lines, route, tile);
                gathered = 0;
            }
        }
}

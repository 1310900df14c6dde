/* The games are solved from the last to the first, since a step in one may start the next.
 * docs/all-boards.md describes them. */
#include "theory/prove/boards/defence.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum {
    HIGHEST = 120,
    LOWEST = -100, /* an entry that falls further is dropped */
    LOST = BOARDS_ILLEGAL / 2,
    STRIP_TABLES = 3, /* for each file: 0, 1, and 2 or more ranks from the centre */
    STEPS = 9,
    USUAL_SWEEPS = 20 /* a guess, for showing progress */
};

typedef enum game_kind {
    BOX,
    STRIP,
    HOLD,
    WAIT,
    GAMES
} game_kind;

typedef struct defence_search {
    boards_game *plane;
    boards_defence_shape shape;
    size_t size;                 /* of one table */
    boards_value *tables[GAMES]; /* one after another, in the certificate's order */
    boards_value *blank;         /* HIGHEST for every legal class */
    boards_value *after, *demanded;
} defence_search;

static int price_of(int i, int j)
{
    return BOARDS_FILE_PRICE * boards_max(abs(i), abs(j)) +
           BOARDS_MOVE * boards_min(abs(i), abs(j));
}

/* For u, v >= 0, except in the wait; in the hold, u >= v. NULL if Black may not stand there. */
static boards_value *table_of(const defence_search *work, game_kind game, int u, int v)
{
    boards_defence_shape shape = work->shape;
    int row = v < shape.start ? v : shape.start + (v - shape.start) % shape.period;
    const bool allowed[] = {boards_max(u, v) <= shape.half, u <= shape.half, true,
                            boards_max(abs(u), abs(v)) <= 1};
    const int numbers[] = {
        u * (shape.half + 1) + v, u * STRIP_TABLES + boards_min(v, STRIP_TABLES - 1),
        row * (shape.excess + 1) + boards_min(u - v, shape.excess), 3 * (u + 1) + v + 1};
    return allowed[game] ? work->tables[game] + (size_t)numbers[game] * work->size : NULL;
}

static int lead_of(const defence_search *work, int class)
{
    boards_placing p = work->plane->ranks.classes[class].example;
    int limit = work->plane->ranks.shape.kings;
    return boards_max(-limit, boards_min(p.black - p.king, limit));
}

static bool is_far(const defence_search *work, int rank_class)
{
    return lead_of(work, rank_class) == work->plane->ranks.shape.kings;
}

/* A table that a step leads to, and what is added to its entries. */
typedef struct target {
    const boards_value *table;
    int gain;
    bool transposed;
} target;

/* Lowers `seen` to the target, as it looks from the square (i, j) before the board is turned. */
static void look_at(const defence_search *work, target to, int i, int j, boards_value *seen)
{
    const boards_axis *axis = &work->plane->files;
    for (int a = 0; a < axis->class_count; a++)
        for (int b = 0; b < axis->class_count; b++) {
            size_t cell = boards_cell(work->plane, a, b);
            int x = i < 0 ? axis->classes[a].reflected : a;
            int y = j < 0 ? axis->classes[b].reflected : b;
            size_t turned =
                to.transposed ? boards_cell(work->plane, y, x) : boards_cell(work->plane, x, y);
            if (work->blank[cell] == HIGHEST)
                seen[cell] = (boards_value)boards_min(seen[cell],
                                                      to.table ? to.table[turned] + to.gain : LOST);
        }
}

static target hold_target(const defence_search *work, int u, int v, int gain)
{
    return (target){table_of(work, HOLD, boards_max(u, v), boards_min(u, v)), gain, v > u};
}

static target strip_target(const defence_search *work, int u, int v, int gain, bool transposed)
{
    int overpaid = boards_max(0, boards_min(v - u, work->shape.excess));
    return (target){table_of(work, STRIP, 0, v),
                    gain + (BOARDS_FILE_PRICE - BOARDS_MOVE) * overpaid, transposed};
}

/* Black's standing after he has stepped from (u, v) to (i, j). */
static void look_ahead(const defence_search *work, game_kind game, int u, int v, int i, int j,
                       boards_value *seen)
{
    int files = abs(i), ranks = abs(j);
    memcpy(seen, work->blank, work->size * sizeof *seen);
    if (game == WAIT) {
        look_at(work, (target){table_of(work, WAIT, i, j), BOARDS_MOVE * (j - v), false}, 0, 0,
                seen);
    } else if (game == HOLD) {
        int gain = price_of(u, v) - price_of(i, j);
        look_at(work, hold_target(work, files, ranks, gain), i, j, seen);
        if (files > u)
            look_at(work, strip_target(work, files, ranks, gain, false), i, j, seen);
        if (ranks > v)
            look_at(work, strip_target(work, ranks, files, gain, true), i, j, seen);
        if (files > u && ranks > v)
            look_at(work, (target){table_of(work, BOX, 0, 0), gain, false}, i, j, seen);
    } else {
        int gain = game == STRIP ? BOARDS_MOVE * (v - ranks) : 0;
        look_at(work, (target){table_of(work, game, files, ranks), gain, false}, i, j, seen);
        if (game == STRIP && ranks > v)
            look_at(work, (target){table_of(work, BOX, files, 0), gain, false}, i, j, seen);
    }
}

/* Returns whether any entry of the square's table changed. */
static bool lower_entries(defence_search *work, game_kind game, int u, int v)
{
    const boards_value *after[STEPS];
    for (int step = 0; step < STEPS; step++) {
        boards_value *seen = work->after + (size_t)step * work->size;
        look_ahead(work, game, u, v, u + step / 3 - 1, v + step % 3 - 1, seen);
        after[step] = seen;
    }
    int approach = game == WAIT ? BOARDS_MOVE : 0;
    boards_play_black(work->plane, after);
    boards_play_white(work->plane,
                      &(boards_costs){.move = BOARDS_MOVE, .ranks = {approach, 0, -approach}},
                      false, work->demanded);
    boards_value *table = table_of(work, game, u, v);
    bool changed = false;
    for (int x = 0; x < work->plane->files.class_count; x++)
        for (int y = 0; y < work->plane->ranks.class_count; y++) {
            size_t cell = boards_cell(work->plane, x, y);
            int entry = work->demanded[cell];
            entry = game == BOX ? boards_max(entry, BOARDS_MOVE) : entry < LOWEST ? LOST : entry;
            if (work->blank[cell] == HIGHEST && entry < table[cell] &&
                (game != WAIT || is_far(work, y))) {
                table[cell] = (boards_value)entry;
                changed = true;
            }
        }
    return changed;
}

static bool sweep(defence_search *work, game_kind game)
{
    boards_defence_shape shape = work->shape;
    const int last_u[] = {shape.half, shape.half, shape.excess + 2, 1};
    const int last_v[] = {shape.half, STRIP_TABLES, shape.start + shape.period, 1};
    int first = game == WAIT ? -1 : 0;
    bool changed = false;
    for (int v = last_v[game]; v >= first; v--)
        for (int u = last_u[game]; u >= first; u--)
            changed |= lower_entries(work, game, game == HOLD ? v + u : u, v);
    return changed;
}

/* Once White's king is near, the wait's entries are the hold's. Only the others are ever read. */
static void end_wait(defence_search *work, int i, int j)
{
    boards_value *table = table_of(work, WAIT, i, j), *held = work->demanded;
    memcpy(held, work->blank, work->size * sizeof *held);
    look_at(work, hold_target(work, abs(i), abs(j), -price_of(i, j)), i, j, held);
    for (int x = 0; x < work->plane->files.class_count; x++)
        for (int y = 0; y < work->plane->ranks.class_count; y++) {
            size_t cell = boards_cell(work->plane, x, y);
            if (work->blank[cell] == HIGHEST && !is_far(work, y))
                table[cell] = (boards_value)(held[cell] - BOARDS_MOVE * lead_of(work, y));
        }
}

/* Black starts far from White's king, with the rook diagonally next to him. */
static bool is_start(const defence_search *work, int class)
{
    boards_placing p = work->plane->files.classes[class].example;
    return p.rook == p.black - 1 && lead_of(work, class) >= work->shape.half + 2;
}

/* The greatest offset that the condition Start allows. */
static int greatest_offset(const defence_search *work)
{
    int half = work->shape.half, offset = -3 * BOARDS_MOVE - BOARDS_SLOPE * (2 * half + 4);
    const boards_value *table = table_of(work, WAIT, 0, 0);
    for (int x = 0; x < work->plane->files.class_count; x++)
        for (int y = 0; y < work->plane->ranks.class_count; y++)
            if (is_start(work, x) && is_start(work, y))
                offset = boards_min(offset, table[boards_cell(work->plane, x, y)] -
                                                (BOARDS_FILE_PRICE + BOARDS_MOVE) * (half + 1));
    return offset;
}

static bool solve(defence_search *work, game_kind game, mntb_progress progress)
{
    static const char *const stages[] = {"seeking the box", "seeking the strip", "seeking the hold",
                                         "seeking the wait"};
    for (int step = 0; game == WAIT && step < STEPS; step++)
        end_wait(work, step / 3 - 1, step % 3 - 1);
    for (int sweeps = 0; sweep(work, game); sweeps++)
        if (!mntb_go_on(progress, stages[game], (double)sweeps / (sweeps + USUAL_SWEEPS)))
            return false;
    return true;
}

mntb_status boards_find_defence(boards_game *plane, boards_defence_shape shape,
                                mntb_progress progress, int *lower, mntb_buffer *cells,
                                mntb_error *error)
{
    const int counts[] = {(shape.half + 1) * (shape.half + 1), (shape.half + 1) * STRIP_TABLES,
                          (shape.start + shape.period) * (shape.excess + 1), STEPS};
    int count = counts[BOX] + counts[STRIP] + counts[HOLD] + counts[WAIT];
    boards_value *all = boards_new_tables(plane, count + 1 + STEPS + 1, HIGHEST);
    if (!all)
        return mntb_no_memory(error, "the search for a proof");
    defence_search work = {plane, shape, boards_table_size(plane), .tables = {all}};
    for (game_kind game = STRIP; game < GAMES; game++)
        work.tables[game] = work.tables[game - 1] + (size_t)counts[game - 1] * work.size;
    work.blank = all + (size_t)count * work.size;
    work.after = work.blank + work.size;
    work.demanded = work.after + STEPS * work.size;

    bool going = true;
    for (game_kind game = BOX; going && game < GAMES; game++)
        going = solve(&work, game, progress);
    for (int table = 0; table < count; table++)
        boards_put_table(plane, all + (size_t)table * work.size, cells);
    *lower = greatest_offset(&work);
    free(all);
    return going ? MNTB_OK : MNTB_FAIL(error, MNTB_INTERRUPTED, "the search was stopped");
}

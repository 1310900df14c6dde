#include "theory/prove/boards/attack.h"

#include "base/error.h"

#include <stdlib.h>

/* A narrow range of values converges sooner and packs better. Too narrow a range gives a weaker
 * bound, never a wrong one. */
enum {
    FLOOR = -20,
    CHASE_CAP = 60,
    TURN_CAP = 90,
    USUAL_SWEEPS = 20 /* a guess, for showing progress */
};

/* White's walk to the centre, as in docs/all-boards.md. */
enum {
    WIDEST_WITHOUT_WALK = 8,
    CLOSE = 2,      /* it ends when the kings are this near... */
    LAST_HALVES = 4 /* ...or this many half files from the centre */
};

typedef struct attack_search {
    boards_game *game;
    const boards_value *chase; /* NULL while the chase itself is sought */
    boards_value *values;      /* the lesser of an entry and a chase in its place */
    boards_value *entries, *demanded;
} attack_search;

static int value_at(const attack_search *work, const boards_value *table, int i, int j)
{
    return table[boards_cell(work->game, i, j)];
}

/* The better of the chases to the two corners on the right. */
static int best_chase(const attack_search *work, int i, int j)
{
    if (!work->chase)
        return BOARDS_NEVER;
    return boards_min(value_at(work, work->chase, i, j),
                      value_at(work, work->chase, i, work->game->ranks.classes[j].reflected));
}

/* No bound may promise less than one move. */
static int least_entry(const attack_search *work, int i, int j)
{
    int price = BOARDS_FILE_PRICE * work->game->files.classes[i].ahead +
                BOARDS_MOVE * work->game->ranks.classes[j].ahead;
    return boards_max(FLOOR, BOARDS_MOVE - price);
}

/* Raises each entry to what is demanded of it. Returns whether any value changed. */
static bool raise_entries(attack_search *work)
{
    bool changed = false;
    for (int i = 0; i < work->game->files.class_count; i++)
        for (int j = 0; j < work->game->ranks.class_count; j++) {
            size_t cell = boards_cell(work->game, i, j);
            if (work->entries[cell] == BOARDS_ILLEGAL || work->entries[cell] == BOARDS_NEVER)
                continue;
            int entry = boards_max(work->demanded[cell], least_entry(work, i, j));
            int chase = best_chase(work, i, j);
            if (entry > (work->chase ? TURN_CAP : CHASE_CAP) || entry >= chase)
                entry = BOARDS_NEVER;
            changed |= work->values[cell] != boards_min(entry, chase);
            work->entries[cell] = (boards_value)entry;
            work->values[cell] = (boards_value)boards_min(entry, chase);
        }
    return changed;
}

/* Leaves the table in `work->values`, which the caller frees. */
static mntb_status iterate(attack_search *work, mntb_progress progress, mntb_buffer *cells,
                           mntb_error *error)
{
    boards_value *values = work->values = boards_new_tables(work->game, 3, BOARDS_ILLEGAL + 1);
    if (!values)
        return mntb_no_memory(error, "the search for a proof");
    work->entries = values + boards_table_size(work->game);
    work->demanded = work->entries + boards_table_size(work->game);
    const boards_value *const after[9] = {values, values, values, values, values,
                                          values, values, values, values};
    boards_costs costs = {BOARDS_MOVE,
                          {BOARDS_FILE_PRICE, 0, -BOARDS_FILE_PRICE},
                          {BOARDS_MOVE, 0, work->chase ? BOARDS_MOVE : -BOARDS_MOVE}};
    const char *stage = work->chase ? "seeking the turn" : "seeking the chase";
    for (int sweeps = 0; raise_entries(work); sweeps++) {
        if (!mntb_go_on(progress, stage, (double)sweeps / (sweeps + USUAL_SWEEPS)))
            return MNTB_FAIL(error, MNTB_INTERRUPTED, "the search was stopped");
        boards_play_black(work->game, after);
        boards_play_white(work->game, &costs, true, work->demanded);
    }
    boards_put_table(work->game, work->entries, cells);
    return MNTB_OK;
}

/* The least offset that the condition Cover allows of a class. */
static int cover_offset(const attack_search *work, int i, int j)
{
    const boards_class *files = work->game->files.classes, *ranks = work->game->ranks.classes;
    int offset = BOARDS_NEVER;
    for (int corner = 0; corner < 4; corner++) {
        int x = corner % 2 ? files[i].reflected : i, y = corner / 2 ? ranks[j].reflected : j;
        offset = boards_min(offset, value_at(work, work->chase, x, y) -
                                        BOARDS_FILE_PRICE * (files[x].behind + 1) -
                                        BOARDS_MOVE * (ranks[y].behind + 1));
    }
    return offset;
}

/* Whether the class can be met on a board that is large enough for the walk. */
static bool is_wide(const boards_axis *axis, int class)
{
    boards_placing p = axis->classes[class].example;
    int end = boards_max(boards_min(p.king, p.black), p.lines - 1 - boards_max(p.king, p.black));
    return p.lines > WIDEST_WITHOUT_WALK || end >= axis->shape.ends ||
           abs(p.black - p.king) >= axis->shape.kings;
}

/* The least offset that the condition Walk allows of a class. */
static int walk_offset(const attack_search *work, int i, int j)
{
    const boards_game *game = work->game;
    boards_placing x = game->files.classes[i].example, y = game->ranks.classes[j].example;
    bool close = abs(x.black - x.king) <= CLOSE && abs(y.black - y.king) <= CLOSE;
    int right = value_at(work, work->values, i, j);
    int left = value_at(work, work->values, game->files.classes[i].reflected, j);
    int offset = BOARDS_ILLEGAL;
    if (!is_wide(&game->files, i) || !is_wide(&game->ranks, j))
        return offset;
    for (int halves = 0; close || halves <= LAST_HALVES; halves++) {
        offset = boards_max(offset, boards_min(right, left) - BOARDS_SLOPE);
        if (right >= left)
            break;
        right += BOARDS_SLOPE;
        left -= BOARDS_SLOPE;
    }
    return offset;
}

static boards_attack least_offsets(const attack_search *work)
{
    boards_attack least = {0, BOARDS_ILLEGAL};
    for (int i = 0; i < work->game->files.class_count; i++)
        for (int j = 0; j < work->game->ranks.class_count; j++)
            if (boards_is_legal(work->game, i, j)) {
                least.narrow = boards_max(least.narrow, cover_offset(work, i, j));
                least.upper = boards_max(least.upper, walk_offset(work, i, j));
            }
    least.upper = boards_max(least.upper, WIDEST_WITHOUT_WALK * BOARDS_SLOPE + least.narrow);
    return least;
}

mntb_status boards_find_attack(boards_game *game, mntb_progress progress, boards_attack *attack,
                               mntb_buffer *cells, mntb_error *error)
{
    attack_search chase = {.game = game};
    mntb_status status = iterate(&chase, progress, cells, error);
    attack_search turn = {.game = game, .chase = chase.values};
    if (status == MNTB_OK)
        status = iterate(&turn, progress, cells, error);
    if (status == MNTB_OK)
        *attack = least_offsets(&turn);
    free(chase.values);
    free(turn.values);
    return status;
}

#include "theory/prove/boards/attack.h"

#include "base/error.h"

#include <stdlib.h>

/* A narrow range of values converges sooner and packs better. Too narrow a range gives a weaker
 * bound, never a wrong one. */
enum {
    FLOOR = -20,
    CHASE_CAP = 60,
    OPENING_CAP = 0,
    TURN_CAP = 90,
    USUAL_SWEEPS = 20 /* a guess, for showing progress */
};

/* From the argument for White's walk to the centre, in docs/all-boards.md. */
enum {
    NEAR = 2,
    WIDEST_WITHOUT_WALK = 7,
    WALK_COST = 3 * BOARDS_MOVE
};

typedef enum table_kind {
    CHASE,
    OPENING,
    TURN
} table_kind;

typedef struct attack_search {
    boards_game *game;
    int file_cost;
    boards_value *chase, *values; /* `values` is the lesser of an entry and a chase in its place */
    boards_value *entries, *demanded;
} attack_search;

static int chase_entry(const attack_search *work, int file_class, int rank_class, int saved)
{
    int entry = work->chase[boards_cell(work->game, file_class, rank_class)];
    return entry == BOARDS_NEVER ? entry : entry - saved;
}

/* The best chase that White may start at once, measured as the table's own entries are. */
static int best_chase(const attack_search *work, table_kind kind, int i, int j)
{
    const boards_class *x = &work->game->files.classes[i], *y = &work->game->ranks.classes[j];
    if (kind == CHASE)
        return BOARDS_NEVER;
    if (kind == TURN)
        return boards_min(chase_entry(work, i, j, 0), chase_entry(work, i, y->reflected, 0));
    int right = work->file_cost * (x->behind + 1), left = work->file_cost * (x->ahead + 1);
    int up = BOARDS_MOVE * (y->behind + 1), down = BOARDS_MOVE * (y->ahead + 1);
    return boards_min(boards_min(chase_entry(work, i, j, right + up),
                                 chase_entry(work, i, y->reflected, right + down)),
                      boards_min(chase_entry(work, x->reflected, j, left + up),
                                 chase_entry(work, x->reflected, y->reflected, left + down)));
}

/* No bound may promise less than one move. */
static int least_entry(const attack_search *work, table_kind kind, int i, int j)
{
    int potential = work->file_cost * work->game->files.classes[i].ahead +
                    BOARDS_MOVE * work->game->ranks.classes[j].ahead;
    return kind == OPENING ? FLOOR : boards_max(FLOOR, BOARDS_MOVE - potential);
}

/* Raises each entry to what is demanded of it. Returns whether any value changed. */
static bool raise_entries(attack_search *work, table_kind kind)
{
    static const int caps[] = {CHASE_CAP, OPENING_CAP, TURN_CAP};
    bool changed = false;
    for (int i = 0; i < work->game->files.class_count; i++)
        for (int j = 0; j < work->game->ranks.class_count; j++) {
            size_t cell = boards_cell(work->game, i, j);
            if (work->entries[cell] == BOARDS_ILLEGAL || work->entries[cell] == BOARDS_NEVER)
                continue;
            int entry = boards_max(work->demanded[cell], least_entry(work, kind, i, j));
            int chase = best_chase(work, kind, i, j);
            if (entry > caps[kind] || entry >= chase)
                entry = BOARDS_NEVER;
            changed |= work->values[cell] != boards_min(entry, chase);
            work->entries[cell] = (boards_value)entry;
            work->values[cell] = (boards_value)boards_min(entry, chase);
        }
    return changed;
}

static boards_costs costs_of(table_kind kind, int file_cost)
{
    if (kind == OPENING)
        return (boards_costs){.move = BOARDS_MOVE};
    return (boards_costs){BOARDS_MOVE,
                          {file_cost, 0, -file_cost},
                          {BOARDS_MOVE, 0, kind == CHASE ? -BOARDS_MOVE : BOARDS_MOVE}};
}

/* Leaves the table in `work->values`, which the caller frees. */
static mntb_status iterate(attack_search *work, table_kind kind, mntb_progress progress,
                           mntb_buffer *cells, mntb_error *error)
{
    static const char *const stages[] = {"seeking the chase", "seeking the opening",
                                         "seeking the turn"};
    boards_value *values = work->values = boards_new_tables(work->game, 3, BOARDS_ILLEGAL + 1);
    if (!values)
        return mntb_no_memory(error, "the search for a proof");
    work->entries = values + boards_table_size(work->game);
    work->demanded = work->entries + boards_table_size(work->game);
    const boards_value *const after[9] = {values, values, values, values, values,
                                          values, values, values, values};
    boards_costs costs = costs_of(kind, work->file_cost);
    for (int sweeps = 0; raise_entries(work, kind); sweeps++) {
        if (!mntb_go_on(progress, stages[kind], (double)sweeps / (sweeps + USUAL_SWEEPS)))
            return MNTB_FAIL(error, MNTB_INTERRUPTED, "the search was stopped");
        boards_play_black(work->game, after);
        boards_play_white(work->game, &costs, true, work->demanded);
    }
    boards_put_table(work->game, work->entries, cells);
    return MNTB_OK;
}

/* Whether the class can be met on a board that is large enough for the walk. */
static bool has_room(const boards_axis *axis, int class)
{
    return axis->classes[class].most_lines >=
           boards_min(WIDEST_WITHOUT_WALK + 1, axis->shape.ends + 2);
}

/* The least offset that the conditions Cover, or Ahead and Near, allow. */
static int least_offset(const attack_search *work, table_kind kind)
{
    const boards_game *game = work->game;
    int offset = BOARDS_ILLEGAL;
    for (int i = 0; i < game->files.class_count; i++)
        for (int j = 0; j < game->ranks.class_count; j++) {
            boards_placing x = game->files.classes[i].example, y = game->ranks.classes[j].example;
            int value = work->values[boards_cell(game, i, j)], lead = x.black - x.king;
            if (!boards_is_legal(game, i, j))
                continue;
            if (kind == OPENING)
                offset = boards_max(offset, value);
            if (kind == TURN && lead >= 0)
                offset = boards_max(offset, value + WALK_COST);
            if (kind == TURN && abs(lead) <= NEAR && abs(y.black - y.king) <= NEAR &&
                has_room(&game->files, i) && has_room(&game->ranks, j))
                offset = boards_max(offset, value + WALK_COST + work->file_cost * lead -
                                                work->file_cost / 2);
        }
    return offset;
}

mntb_status boards_find_attack(boards_game *game, int slope, mntb_progress progress,
                               boards_attack *attack, mntb_buffer *cells, mntb_error *error)
{
    attack_search work = {.game = game, .file_cost = 2 * slope};
    mntb_status status = iterate(&work, CHASE, progress, cells, error);
    work.chase = work.values;
    *attack = (boards_attack){0};
    for (table_kind kind = OPENING; kind <= TURN && status == MNTB_OK; kind++) {
        status = iterate(&work, kind, progress, cells, error);
        if (status == MNTB_OK)
            *(kind == OPENING ? &attack->narrow : &attack->upper) = least_offset(&work, kind);
        free(work.values);
    }
    free(work.chase);
    attack->upper = boards_max(attack->upper, WIDEST_WITHOUT_WALK * slope + attack->narrow);
    attack->closed = attack->upper < BOARDS_NEVER / 2;
    return status;
}

#include "theory/prove/boards/defence.h"

#include "base/error.h"

#include <stdlib.h>

enum {
    GREATEST_SPREAD = 40 /* an entry that falls further is taken to fall for ever */
};

/* How far Black's king is from where he began. Stored drifts have files >= ranks >= 0. */
typedef struct drift {
    int files, ranks;
} drift;

typedef struct defence_search {
    boards_game *plane;
    boards_drift_shape shape;
    int file_price, rank_price, move; /* ranks are not counted if they have no price */
    boards_value *tables;             /* one for each class of drifts */
    boards_value *after, *demanded;   /* nine tables, and one */
    int spread;
} defence_search;

static drift stored(drift d)
{
    return (drift){boards_max(abs(d.files), abs(d.ranks)), boards_min(abs(d.files), abs(d.ranks))};
}

static int price_of(const defence_search *work, drift d)
{
    return work->file_price * stored(d).files + work->rank_price * stored(d).ranks;
}

static boards_value *table_of(const defence_search *work, drift d)
{
    boards_drift_shape shape = work->shape;
    d = stored(d);
    int row =
        d.ranks < shape.ranks ? d.ranks : shape.ranks + (d.ranks - shape.ranks) % shape.period;
    int number = row * (shape.excess + 1) + boards_min(d.files - d.ranks, shape.excess);
    return work->tables + (size_t)number * boards_table_size(work->plane);
}

/* The table of the drift `to`, turned and priced as one at `from` sees it. */
static void look_at(const defence_search *work, drift from, drift to, boards_value *seen)
{
    const boards_axis *axis = &work->plane->files;
    const boards_value *table = table_of(work, to);
    int price = price_of(work, to) - price_of(work, from);
    for (int i = 0; i < axis->class_count; i++)
        for (int j = 0; j < axis->class_count; j++) {
            int x = to.files < 0 ? axis->classes[i].reflected : i;
            int y = to.ranks < 0 ? axis->classes[j].reflected : j;
            size_t cell = abs(to.ranks) > abs(to.files) ? boards_cell(work->plane, y, x)
                                                        : boards_cell(work->plane, x, y);
            seen[boards_cell(work->plane, i, j)] = (boards_value)(table[cell] - price);
        }
}

/* Returns whether any entry changed. */
static bool lower_entries(defence_search *work, drift d)
{
    size_t size = boards_table_size(work->plane);
    const boards_value *after[9];
    for (int step = 0; step < 9; step++) {
        drift to = {d.files + step / 3 - 1, work->rank_price ? d.ranks + step % 3 - 1 : 0};
        look_at(work, d, to, work->after + (size_t)step * size);
        after[step] = work->after + (size_t)step * size;
    }
    boards_play_black(work->plane, after);
    boards_play_white(work->plane, &(boards_costs){.move = work->move}, false, work->demanded);
    boards_value *table = table_of(work, d);
    bool changed = false;
    for (size_t cell = 0; cell < size; cell++)
        if (table[cell] != BOARDS_NEVER && work->demanded[cell] < table[cell]) {
            table[cell] = work->demanded[cell];
            work->spread = boards_max(work->spread, -table[cell]);
            changed = true;
        }
    return changed;
}

static bool sweep(defence_search *work)
{
    boards_drift_shape shape = work->shape;
    bool changed = false;
    for (int ranks = work->rank_price ? shape.ranks + shape.period : 0; ranks >= 0; ranks--)
        for (int excess = shape.excess + 2; excess >= 0; excess--)
            changed |= lower_entries(work, (drift){ranks + excess, ranks});
    return changed;
}

static mntb_status iterate(defence_search *work, mntb_progress progress, mntb_buffer *cells,
                           mntb_error *error)
{
    int rows = work->rank_price ? work->shape.ranks + work->shape.period : 1;
    int count = rows * (work->shape.excess + 1);
    size_t size = boards_table_size(work->plane);
    work->tables = boards_new_tables(work->plane, count + 9 + 1, 0);
    if (!work->tables)
        return mntb_no_memory(error, "the search for a proof");
    work->after = work->tables + (size_t)count * size;
    work->demanded = work->after + 9 * size;
    bool going = true;
    while (going && work->spread <= GREATEST_SPREAD && sweep(work))
        going = mntb_go_on(progress, "seeking the defence", (double)work->spread / GREATEST_SPREAD);
    for (int table = 0; table < count; table++)
        boards_put_table(work->plane, work->tables + (size_t)table * size, cells);
    free(work->tables);
    return going ? MNTB_OK : MNTB_FAIL(error, MNTB_INTERRUPTED, "the search was stopped");
}

mntb_status boards_find_defence(boards_game *plane, boards_drift_shape shape, int slope,
                                mntb_progress progress, boards_defence *defence, mntb_buffer *cells,
                                mntb_error *error)
{
    defence_search hold = {plane, shape, 2 * slope, BOARDS_MOVE, .move = BOARDS_MOVE};
    defence_search run = {plane, shape, .file_price = 1};
    mntb_status status = iterate(&hold, progress, cells, error);
    if (status == MNTB_OK)
        status = iterate(&run, progress, cells, error);
    int margin = run.spread + 1; /* the condition Loss */
    *defence = (boards_defence){boards_max(hold.spread, run.spread) <= GREATEST_SPREAD,
                                -(4 * BOARDS_MOVE + slope * (2 * margin + 3) + hold.spread)};
    return status;
}

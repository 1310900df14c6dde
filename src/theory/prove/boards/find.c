#include "theory/prove/boards/find.h"

#include "base/error.h"
#include "theory/prove/boards/attack.h"
#include "theory/prove/boards/defence.h"
#include "theory/prove/seal.h"

/* Found by trial. White needs a finer view of the ranks, along which he follows Black. */
static const boards_shape FILES = {.ends = 3, .kings = 4, .reach = 2};
static const boards_shape RANKS = {.ends = 4, .kings = 6, .reach = 3, .edge = 1};
static const boards_shape PLANE = {.kings = 5, .reach = 2};
static const boards_drift_shape DRIFT = {.ranks = 4, .period = 6, .excess = 4};

typedef struct argument {
    int slope; /* in thirds; 0 until Black has kept to one */
    boards_attack attack;
    boards_defence defence;
    mntb_buffer cells, defence_cells;
} argument;

static mntb_status find_steepest_defence(argument *found, mntb_progress progress, mntb_error *error)
{
    boards_game plane;
    mntb_status status = boards_game_create(&plane, PLANE, PLANE)
                             ? MNTB_OK
                             : mntb_no_memory(error, "the search for a proof");
    boards_defence defence = {.closed = true};
    for (int slope = BOARDS_MOVE; status == MNTB_OK && defence.closed; slope++) {
        mntb_buffer cells = {0};
        status = boards_find_defence(&plane, DRIFT, slope, progress, &defence, &cells, error);
        if (status == MNTB_OK && defence.closed) {
            mntb_buffer_free(&found->defence_cells);
            *found = (argument){.slope = slope, .defence = defence, .defence_cells = cells};
        } else {
            mntb_buffer_free(&cells);
        }
    }
    boards_game_free(&plane);
    return status;
}

static mntb_status find_attack(argument *found, mntb_progress progress, mntb_error *error)
{
    boards_game game;
    mntb_status status = boards_game_create(&game, FILES, RANKS)
                             ? boards_find_attack(&game, found->slope, progress, &found->attack,
                                                  &found->cells, error)
                             : mntb_no_memory(error, "the search for a proof");
    boards_game_free(&game);
    return status;
}

static void put_shape(mntb_buffer *file, const char *name, boards_shape shape)
{
    mntb_buffer_format(file, "%s %d %d %d %d\n", name, shape.ends, shape.kings, shape.reach,
                       shape.edge);
}

static mntb_status write_argument(argument *found, mntb_buffer *file, mntb_error *error)
{
    mntb_buffer_format(
        file, "mntb proof 2\nmaterial KRvK\nslope %d\nupper %d\nlower %d\nnarrow %d\n",
        found->slope, found->attack.upper, found->defence.lower, found->attack.narrow);
    put_shape(file, "files", FILES);
    put_shape(file, "ranks", RANKS);
    mntb_buffer_format(file, "plane %d %d\ndrift %d %d %d\n", PLANE.kings, PLANE.reach, DRIFT.ranks,
                       DRIFT.period, DRIFT.excess);
    mntb_buffer_append(&found->cells, found->defence_cells.bytes, found->defence_cells.size);
    found->cells.failed |= found->defence_cells.failed;
    return prove_seal(file, &found->cells, error);
}

mntb_status boards_find(mntb_progress progress, mntb_buffer *certificate, mntb_error *error)
{
    argument found = {0};
    mntb_status status = find_steepest_defence(&found, progress, error);
    if (status == MNTB_OK && found.slope)
        status = find_attack(&found, progress, error);
    if (status == MNTB_OK && found.attack.closed)
        status = write_argument(&found, certificate, error);
    mntb_buffer_free(&found.cells);
    mntb_buffer_free(&found.defence_cells);
    return status == MNTB_INTERRUPTED ? MNTB_OK : status;
}

#include "theory/prove/boards/find.h"

#include "base/error.h"
#include "theory/prove/boards/attack.h"
#include "theory/prove/boards/defence.h"
#include "theory/prove/seal.h"

/* Found by trial. White needs a finer view of the ranks, along which he follows Black. Black needs
 * the period 6: with 1, 2 or 3 he cannot hold at this slope. */
static const boards_shape FILES = {.ends = 3, .kings = 4, .reach = 2};
static const boards_shape RANKS = {.ends = 4, .kings = 6, .reach = 3, .edge = 1};
static const boards_shape PLANE = {.kings = 5, .reach = 2};
static const boards_defence_shape DEFENCE = {.half = 2, .start = 4, .period = 6, .excess = 4};

static void put_shape(mntb_buffer *file, const char *name, boards_shape shape)
{
    mntb_buffer_format(file, "%s %d %d %d %d\n", name, shape.ends, shape.kings, shape.reach,
                       shape.edge);
}

static void put_header(mntb_buffer *file, boards_attack attack, int lower)
{
    mntb_buffer_format(file,
                       "mntb proof 3\nmaterial KRvK\nslope %d\nupper %d\nlower %d\nnarrow %d\n",
                       BOARDS_SLOPE, attack.upper, lower, attack.narrow);
    put_shape(file, "files", FILES);
    put_shape(file, "ranks", RANKS);
    mntb_buffer_format(file, "plane %d %d\ndrift %d %d %d\nbox %d\n", PLANE.kings, PLANE.reach,
                       DEFENCE.start, DEFENCE.period, DEFENCE.excess, DEFENCE.half);
}

mntb_status boards_find(mntb_progress progress, mntb_buffer *certificate, mntb_error *error)
{
    boards_game board = {0}, plane = {0};
    boards_attack attack = {0};
    mntb_buffer cells = {0};
    int lower = 0;
    mntb_status status =
        boards_game_create(&board, FILES, RANKS) && boards_game_create(&plane, PLANE, PLANE)
            ? boards_find_attack(&board, progress, &attack, &cells, error)
            : mntb_no_memory(error, "the search for a proof");
    if (status == MNTB_OK)
        status = boards_find_defence(&plane, DEFENCE, progress, &lower, &cells, error);
    if (status == MNTB_OK) {
        put_header(certificate, attack, lower);
        status = prove_seal(certificate, &cells, error);
    }
    boards_game_free(&board);
    boards_game_free(&plane);
    mntb_buffer_free(&cells);
    return status == MNTB_INTERRUPTED ? MNTB_OK : status;
}

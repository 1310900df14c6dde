#include "problems/puzzles/path.h"

#include "base/random.h"
#include "chess/knight.h"

typedef struct place {
    int neighbours[MNTB_KNIGHT_LEAPS], neighbour_count;
    int exits; /* neighbours not yet visited */
    bool open, may_end;
} place;

typedef struct path_search {
    const path_request *request;
    knight_path *path;
    place places[PATH_MAX_SQUARES];
    int goal; /* or -1 */
    int64_t budget;
    uint64_t random;
} path_search;

static bool is_included(const path_request *request, mntb_square square)
{
    return mntb_on_board(request->block, square) &&
           (!request->includes || request->includes(square));
}

static bool may_end_at(const path_request *request, mntb_square square)
{
    if (request->ending == PATH_ENDS_AT_GOAL)
        return mntb_same_square(square, request->goal);
    bool corner = (square.file == 0 || square.file == request->block.files - 1) &&
                  (square.rank == 0 || square.rank == request->block.ranks - 1);
    return request->ending == PATH_ENDS_ANYWHERE || !corner;
}

static void link_places(path_search *search)
{
    const path_request *request = search->request;
    search->path->length = 0;
    for (int index = 0; index < mntb_area(request->block); index++) {
        mntb_square square = mntb_square_of(request->block, index);
        place *here = &search->places[index];
        here->open = is_included(request, square);
        here->may_end = may_end_at(request, square);
        search->path->length += here->open;
        for (int leap = 0; leap < MNTB_KNIGHT_LEAPS; leap++) {
            mntb_square to = mntb_knight_leap(square, leap);
            if (is_included(request, to))
                here->neighbours[here->neighbour_count++] = mntb_square_index(request->block, to);
        }
        here->exits = here->neighbour_count;
    }
}

static void set_open(path_search *search, int index, bool open)
{
    place *here = &search->places[index];
    here->open = open;
    for (int i = 0; i < here->neighbour_count; i++)
        search->places[here->neighbours[i]].exits += open ? 1 : -1;
}

/* A neighbour that is passed over needs a way in and a way out, unless the path ends there. */
static bool strands_a_neighbour(const path_search *search, const place *from, int next)
{
    for (int i = 0; i < from->neighbour_count; i++) {
        const place *other = &search->places[from->neighbours[i]];
        if (from->neighbours[i] != next && other->open && other->exits < 2 - other->may_end)
            return true;
    }
    return false;
}

/* The steps worth trying, those with the fewest exits first and ties at random. */
static int order_steps(path_search *search, const place *from, bool last, int *steps)
{
    int count = 0, costs[MNTB_KNIGHT_LEAPS];
    for (int i = 0; i < from->neighbour_count; i++) {
        int next = from->neighbours[i];
        if (!search->places[next].open || (next == search->goal && !last) ||
            strands_a_neighbour(search, from, next))
            continue;
        int cost = search->places[next].exits * 256 + mntb_random_below(&search->random, 256);
        int slot = count++;
        for (; slot > 0 && costs[slot - 1] > cost; slot--) {
            costs[slot] = costs[slot - 1];
            steps[slot] = steps[slot - 1];
        }
        costs[slot] = cost;
        steps[slot] = next;
    }
    return count;
}

static bool extend(path_search *search, int index, int visited)
{
    const place *here = &search->places[index];
    search->path->squares[visited++] = mntb_square_of(search->request->block, index);
    if (visited == search->path->length)
        return here->may_end;
    if (--search->budget < 0)
        return false;

    set_open(search, index, false);
    int steps[MNTB_KNIGHT_LEAPS];
    int count = order_steps(search, here, visited + 1 == search->path->length, steps);
    bool found = false;
    for (int i = 0; i < count && !found; i++)
        found = extend(search, steps[i], visited);
    set_open(search, index, true);
    return found;
}

/* Backtracking repairs a late mistake but not an early one, so the search starts again with other
 * tie-breaks and a larger budget. An attempt that ends within its budget has tried everything. */
bool path_find(const path_request *request, knight_path *path)
{
    path_search search = {.request = request, .path = path, .goal = -1};
    if (request->ending == PATH_ENDS_AT_GOAL)
        search.goal = mntb_square_index(request->block, request->goal);
    link_places(&search);
    for (int64_t budget = 512;; budget += budget / 16) {
        search.budget = budget;
        if (extend(&search, mntb_square_index(request->block, request->start), 0))
            return true;
        if (search.budget >= 0)
            return false;
    }
}

/* The matching is found by push and relabel. An unpaired dark square takes the neighbour that
 * seems nearest to an unpaired light one, and that neighbour's old partner goes looking in turn.
 * Now and then a breadth-first search makes the distances exact. */
#include "problems/puzzles/knights.h"

#include "base/error.h"
#include "chess/knight.h"

typedef struct matcher {
    mntb_board board;
    int32_t area; /* which also stands for an infinite distance */
    const bool *blocked;
    int32_t *partner;
    int32_t *distance; /* from a light square to an unpaired one, in pairs broken on the way */
    int32_t *queue;
} matcher;

static bool is_dark(const matcher *match, int32_t index)
{
    mntb_square square = mntb_square_of(match->board, index);
    return (square.file + square.rank) % 2 == 0;
}

static int list_neighbours(const matcher *match, int32_t index, int32_t *neighbours)
{
    mntb_square from = mntb_square_of(match->board, index);
    int count = 0;
    for (int leap = 0; leap < MNTB_KNIGHT_LEAPS; leap++) {
        mntb_square to = mntb_knight_leap(from, leap);
        if (mntb_on_board(match->board, to) && !match->blocked[mntb_square_index(match->board, to)])
            neighbours[count++] = mntb_square_index(match->board, to);
    }
    return count;
}

static bool is_single(const matcher *match, int32_t index, bool dark)
{
    return match->partner[index] == KNIGHTS_UNPAIRED && !match->blocked[index] &&
           is_dark(match, index) == dark;
}

/* Gives a dark square that is reached the distance of the light one that reaches it. */
static void measure_distances(matcher *match)
{
    int32_t length = 0;
    for (int32_t index = 0; index < match->area; index++) {
        bool source = is_single(match, index, false);
        match->distance[index] = source ? 0 : match->area;
        if (source)
            match->queue[length++] = index;
    }
    for (int32_t next = 0; next < length; next++) {
        int32_t light = match->queue[next], darks[MNTB_KNIGHT_LEAPS];
        for (int i = list_neighbours(match, light, darks); i--;) {
            if (match->distance[darks[i]] < match->area)
                continue;
            match->distance[darks[i]] = match->distance[light];
            int32_t partner = match->partner[darks[i]];
            if (partner != KNIGHTS_UNPAIRED) {
                match->distance[partner] = match->distance[light] + 1;
                match->queue[length++] = partner;
            }
        }
    }
}

/* Returns the dark square that loses its partner, if any. */
static int32_t take_partner(matcher *match, int32_t dark)
{
    int32_t lights[MNTB_KNIGHT_LEAPS], best = 0, nearest = match->area, second = match->area;
    for (int i = list_neighbours(match, dark, lights); i--;) {
        int32_t distance = match->distance[lights[i]];
        if (distance < nearest) {
            second = nearest;
            nearest = distance;
            best = lights[i];
        } else if (distance < second) {
            second = distance;
        }
    }
    if (nearest >= match->area)
        return KNIGHTS_UNPAIRED;
    int32_t displaced = match->partner[best];
    if (displaced != KNIGHTS_UNPAIRED)
        match->partner[displaced] = KNIGHTS_UNPAIRED;
    match->partner[best] = dark;
    match->partner[dark] = best;
    match->distance[best] = second + 1;
    return displaced;
}

/* Works until the distances are likely to be stale. False if the matching was already largest. */
static bool improve(matcher *match)
{
    int32_t waiting = 0;
    for (int32_t index = 0; index < match->area; index++)
        if (match->distance[index] < match->area && is_single(match, index, true))
            match->queue[waiting++] = index;
    bool improvable = waiting > 0;
    for (int32_t budget = match->area; waiting > 0 && budget > 0; budget -= waiting) {
        int32_t kept = 0;
        for (int32_t i = 0; i < waiting; i++) {
            int32_t displaced = take_partner(match, match->queue[i]);
            if (displaced != KNIGHTS_UNPAIRED)
                match->queue[kept++] = displaced;
        }
        waiting = kept;
    }
    return improvable;
}

static void solve(matcher *match, knights_answer *answer)
{
    for (int32_t index = 0; index < match->area; index++)
        match->partner[index] = KNIGHTS_UNPAIRED;
    do
        measure_distances(match);
    while (improve(match));

    /* The last search leaves no move between a light square reached and a dark one not reached. */
    for (int32_t index = 0; index < match->area; index++) {
        bool reached = match->distance[index] < match->area;
        answer->occupied[index] = !match->blocked[index] && reached != is_dark(match, index);
        answer->count += answer->occupied[index];
    }
}

mntb_status knights_place(mntb_board board, const bool *blocked, knights_answer *answer,
                          mntb_error *error)
{
    size_t area = (size_t)mntb_area(board);
    *answer = (knights_answer){0, calloc(area, sizeof(bool)), calloc(area, sizeof(int32_t))};
    matcher match = {.board = board,
                     .area = mntb_area(board),
                     .blocked = blocked,
                     .partner = answer->partner,
                     .distance = calloc(area, sizeof(int32_t)),
                     .queue = calloc(area, sizeof(int32_t))};
    bool allocated = answer->occupied && answer->partner && match.distance && match.queue;
    if (allocated)
        solve(&match, answer);
    else
        knights_free(answer);
    free(match.distance);
    free(match.queue);
    return allocated ? MNTB_OK : mntb_no_memory(error, "the knights");
}

void knights_free(knights_answer *answer)
{
    free(answer->occupied);
    free(answer->partner);
    *answer = (knights_answer){0};
}

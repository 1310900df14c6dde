#include "solve/general/route.h"

#include "base/buffer.h"
#include "solve/general/shape.h"

static void put_square(mntb_buffer *list, mntb_board board, int32_t square)
{
    uint16_t number = (uint16_t)(square < 0 ? mntb_area(board) : square);
    mntb_buffer_append(list, &number, sizeof number);
}

static int32_t stepped(mntb_board board, int32_t square, mntb_step step, int times)
{
    return square_after(board, square, times * step.files, times * step.ranks);
}

/* A ride without limit needs a ray only from where a line begins. A limited one needs it from
 * every square that the square before cannot see as far from. */
static void put_rays(mntb_buffer *rays, mntb_board board, mntb_step step)
{
    for (int32_t square = 0; square < mntb_area(board); square++) {
        if (stepped(board, square, step, -1) >= 0 && stepped(board, square, step, step.range) < 0)
            continue;
        int length = 0;
        while (length < step.range && stepped(board, square, step, length + 1) >= 0)
            length++;
        if (!length)
            continue;
        for (; length >= 0; length--)
            put_square(rays, board, stepped(board, square, step, length));
        put_square(rays, board, -1);
    }
}

bool general_route_init(general_route *route, mntb_board board, const mntb_movement *movement,
                        int colour)
{
    mntb_buffer leaps = {0}, rays = {0};
    for (int32_t square = 0; square < mntb_area(board); square++)
        for (int i = 0; i < movement->count; i++)
            if (movement->steps[i].range == MNTB_LEAP)
                put_square(&leaps, board,
                           stepped(board, square, mntb_step_of(movement, i, colour), 1));
    for (int i = 0; i < movement->count; i++)
        if (movement->steps[i].range == MNTB_LEAP)
            route->leap_count++;
        else
            put_rays(&rays, board, mntb_step_of(movement, i, colour));
    route->area = mntb_area(board);
    route->leaps = (uint16_t *)leaps.bytes;
    route->rays = (uint16_t *)rays.bytes;
    route->ray_length = rays.size / sizeof *route->rays;
    return !leaps.failed && !rays.failed;
}

void general_route_free(general_route *route)
{
    free(route->leaps);
    free(route->rays);
}

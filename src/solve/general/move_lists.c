#include "solve/general/move_lists.h"

#include "base/buffer.h"
#include "base/pages.h"

static int32_t stepped(mntb_board board, int32_t square, mntb_step step, int times)
{
    return square_after(board, square, times * step.files, times * step.ranks);
}

/* The steps that a man can take in one direction on an empty board. */
static int ride_length(mntb_board board, int32_t square, mntb_step step)
{
    int length = 0;
    while (length < step.range && stepped(board, square, step, length + 1) != NO_SQUARE)
        length++;
    return length;
}

static void add_king_step(king_steps *steps, int32_t from, int32_t to)
{
    unsigned rotation = (unsigned)(from - to) % WORD_BITS;
    int term = 0;
    while (term < steps->count &&
           (steps->terms[term].layer != to / WORD_BITS || steps->terms[term].rotation != rotation))
        term++;
    steps->count += term == steps->count;
    steps->terms[term].layer = to / WORD_BITS;
    steps->terms[term].rotation = rotation;
    steps->terms[term].mask |= UINT64_C(1) << from % WORD_BITS;
}

void list_king_steps(king_steps *by_layer, mntb_board board)
{
    for (int32_t square = 0; square < mntb_area(board); square++)
        for (int step = 0; step < MNTB_KING_STEPS; step++) {
            mntb_square to = mntb_king_step(mntb_square_of(board, square), step);
            if (mntb_on_board(board, to))
                add_king_step(&by_layer[square / WORD_BITS], square, mntb_square_index(board, to));
        }
}

static void put_square(mntb_buffer *rays, size_t square)
{
    uint16_t number = (uint16_t)square;
    mntb_buffer_append(rays, &number, sizeof number);
}

/* A ride without limit needs a ray only from where a line of squares begins. A limited one needs
 * it from every square that can see further than the square before. */
static void put_rays(mntb_buffer *rays, mntb_board board, mntb_step step, size_t pitch)
{
    for (int32_t square = 0; square < mntb_area(board); square++) {
        if (stepped(board, square, step, -1) != NO_SQUARE &&
            stepped(board, square, step, step.range) == NO_SQUARE)
            continue;
        int length = ride_length(board, square, step);
        for (int times = length; length && times >= 0; times--)
            put_square(rays, (size_t)stepped(board, square, step, times));
        if (length)
            put_square(rays, pitch);
    }
}

bool list_fast_moves(fast_moves *moves, mntb_board board, const mntb_movement *movement,
                     size_t pitch)
{
    if (!(moves->leap_masks = mntb_allocate_words((size_t)movement->count * pitch)))
        return false;
    mntb_buffer rays = {0};
    for (int i = 0; i < movement->count; i++) {
        mntb_step step = movement->steps[i];
        if (step.range != MNTB_LEAP) {
            put_rays(&rays, board, step, pitch);
        } else if (abs(step.files) < board.files && abs(step.ranks) < board.ranks) {
            uint64_t *mask = moves->leap_masks + moves->leap_count * pitch;
            for (int32_t square = 0; square < mntb_area(board); square++)
                mask[square] = stepped(board, square, step, 1) == NO_SQUARE ? 0 : ~UINT64_C(0);
            moves->leaps[moves->leap_count++] =
                (leap_source){step.ranks * board.files + step.files, mask};
        }
    }
    moves->rays = (ray_list){(uint16_t *)rays.bytes, rays.size / sizeof(uint16_t)};
    return !rays.failed;
}

void free_fast_moves(fast_moves *moves)
{
    free(moves->leap_masks);
    free(moves->rays.squares);
}

static void put_slow_moves(mntb_buffer *list, mntb_board board, int32_t square, mntb_step step,
                           bool rides)
{
    int length = ride_length(board, square, step);
    for (int times = 1; (step.range != MNTB_LEAP) == rides && times <= length; times++) {
        slow_move move = {
            (int16_t)stepped(board, square, step, times),
            (int16_t)(times > 1 ? stepped(board, square, step, times - 1) : NO_SQUARE)};
        mntb_buffer_append(list, &move, sizeof move);
    }
}

bool list_slow_moves(slow_moves *moves, mntb_board board, const mntb_movement *movement, int colour,
                     size_t pitch)
{
    mntb_buffer rays = {0};
    for (int i = 0; i < movement->count; i++)
        if (movement->steps[i].range != MNTB_LEAP)
            put_rays(&rays, board, mntb_step_of(movement, i, colour), pitch);
    moves->rays = (ray_list){(uint16_t *)rays.bytes, rays.size / sizeof(uint16_t)};
    uint32_t *start = moves->starts = calloc(2 * (size_t)mntb_area(board) + 1, sizeof *start);
    mntb_buffer list = {0};
    for (int32_t square = 0; start && square < mntb_area(board); square++, start += 2) {
        for (int rides = 0; rides < 2; rides++) {
            for (int i = 0; i < movement->count; i++)
                put_slow_moves(&list, board, square, mntb_step_of(movement, i, colour), rides);
            start[rides + 1] = (uint32_t)(list.size / sizeof(slow_move));
        }
        moves->most = start[2] - start[0] > moves->most ? start[2] - start[0] : moves->most;
    }
    moves->moves = (slow_move *)list.bytes;
    return moves->starts && !list.failed && !rays.failed;
}

void free_slow_moves(slow_moves *moves)
{
    free(moves->moves);
    free(moves->starts);
    free(moves->rays.squares);
}

#include "theory/prove/boards/axis.h"

#include <stdlib.h>
#include <string.h>

enum {
    OFF_BOARD = -1, /* until the counts are known */
    LEAST_LINES = 3
};

typedef struct listing {
    boards_axis *axis;
    int *class_by_code; /* one more than the class, and 0 if there is none yet */
} listing;

static int clamp(int distance, int limit)
{
    return boards_max(-limit, boards_min(distance, limit));
}

static int rook_code_count(boards_shape shape)
{
    return 4 * shape.reach + 2 * shape.edge + 1;
}

int boards_code_count(boards_shape shape)
{
    return (2 * shape.kings + 1) * (shape.ends + 1) * (shape.ends + 1) * rook_code_count(shape);
}

static int code_of(boards_placing p, boards_shape shape)
{
    int last = p.lines - 1, code = shape.kings + clamp(p.black - p.king, shape.kings);
    code = code * (shape.ends + 1) + clamp(boards_min(p.king, p.black), shape.ends);
    code = code * (shape.ends + 1) + clamp(last - boards_max(p.king, p.black), shape.ends);
    return code * rook_code_count(shape) + rook_code_count(shape) / 2 +
           clamp(p.rook - p.king, shape.reach) + clamp(p.rook - p.black, shape.reach) +
           clamp(p.rook, shape.edge) - clamp(last - p.rook, shape.edge);
}

static int class_of(listing *list, boards_placing p)
{
    boards_axis *axis = list->axis;
    int code = code_of(p, axis->shape);
    if (!list->class_by_code[code]) {
        axis->classes[axis->class_count++] = (boards_class){p, code, 0, p.lines, p.lines, 0};
        list->class_by_code[code] = axis->class_count;
    }
    int number = list->class_by_code[code] - 1;
    boards_class *class = &axis->classes[number];
    class->ahead = boards_min(class->ahead, p.lines - 1 - p.king);
    class->behind = boards_min(class->behind, p.king);
    class->most_lines = boards_max(class->most_lines, p.lines);
    return number;
}

static int reply_of(listing *list, boards_placing p)
{
    boards_axis *axis = list->axis;
    boards_steps steps;
    p.black--;
    for (int step = 0; step < 3; step++, p.black++)
        steps.to[step] = p.black >= 0 && p.black < p.lines ? class_of(list, p) : OFF_BOARD;
    for (int known = axis->reply_count; known-- > 0;)
        if (memcmp(&axis->replies[known], &steps, sizeof steps) == 0)
            return known;
    axis->replies[axis->reply_count] = steps;
    return axis->reply_count++;
}

static void add_samples(listing *list, int below, int lead, int above)
{
    int high = below + abs(lead), lines = high + above + 1;
    for (int rook = 0; rook < lines && lines >= LEAST_LINES; rook++) {
        boards_placing p = {lines, lead < 0 ? high : below, rook, lead < 0 ? below : high};
        boards_sample *sample = &list->axis->samples[list->axis->sample_count++];
        *sample = (boards_sample){.placing = p, .class = class_of(list, p)};
        p.king--;
        for (int step = 0; step < 3; step++, p.king++)
            sample->king.to[step] = p.king >= 0 && p.king < lines ? reply_of(list, p) : OFF_BOARD;
    }
}

static void number_off_board(boards_steps *steps, int count)
{
    for (int step = 0; step < 3; step++)
        if (steps->to[step] == OFF_BOARD)
            steps->to[step] = count;
}

static void finish(listing *list)
{
    boards_axis *axis = list->axis;
    for (int i = 0; i < axis->class_count; i++) {
        boards_placing p = axis->classes[i].example;
        int last = p.lines - 1;
        axis->classes[i].reflected =
            class_of(list, (boards_placing){p.lines, last - p.king, last - p.rook, last - p.black});
    }
    for (int i = 0; i < axis->reply_count; i++)
        number_off_board(&axis->replies[i], axis->class_count);
    for (int i = 0; i < axis->sample_count; i++)
        number_off_board(&axis->samples[i].king, axis->reply_count);
}

bool boards_axis_create(boards_axis *axis, boards_shape shape)
{
    int apart = shape.kings + 2, end = shape.ends ? shape.ends + 1 : shape.reach + 2;
    int least_end = shape.ends ? 0 : end;
    size_t codes = (size_t)boards_code_count(shape);
    size_t samples = (size_t)(2 * apart + 1) * (end + 1) * (end + 1) * (apart + 2 * end + 1);
    *axis = (boards_axis){.shape = shape,
                          .classes = calloc(codes, sizeof *axis->classes),
                          .replies = calloc(3 * samples, sizeof *axis->replies),
                          .samples = calloc(samples, sizeof *axis->samples)};
    listing list = {axis, calloc(codes, sizeof *list.class_by_code)};
    bool ready = axis->classes && axis->replies && axis->samples && list.class_by_code;
    for (int lead = -apart; ready && lead <= apart; lead++)
        for (int below = least_end; below <= end; below++)
            for (int above = least_end; above <= end; above++)
                add_samples(&list, below, lead, above);
    if (ready)
        finish(&list);
    free(list.class_by_code);
    return ready;
}

void boards_axis_free(boards_axis *axis)
{
    free(axis->classes);
    free(axis->replies);
    free(axis->samples);
    *axis = (boards_axis){0};
}

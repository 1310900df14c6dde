/* The samples of one axis, files or ranks, with their classes and the kings' steps between them.
 * A position is a pair of these. The checker has its own copy of the rules, on purpose. */
#ifndef MNTB_PROVE_BOARDS_AXIS_H
#define MNTB_PROVE_BOARDS_AXIS_H

#include <stdbool.h>

enum {
    BOARDS_MAX_LINES = 26 /* in a sample, as the format allows */
};

/* The distances past which a class no longer changes: from the kings to the ends, between the
 * kings, from the rook to a king, and from the rook to an end. No `ends` means an endless plane. */
typedef struct boards_shape {
    int ends, kings, reach, edge;
} boards_shape;

typedef struct boards_placing {
    int lines, king, rook, black;
} boards_placing;

typedef struct boards_class {
    boards_placing example;
    int code;          /* its number in the certificate */
    int reflected;     /* the class of its mirror image */
    int ahead, behind; /* the fewest lines that White's king has on either side */
    int most_lines;    /* of its samples */
} boards_class;

/* Where a king's step back, across or forward leads. Off the board is one past the last number. */
typedef struct boards_steps {
    int to[3];
} boards_steps;

/* Samples that differ only in the rook's line follow one another, in the order of that line. */
typedef struct boards_sample {
    boards_placing placing;
    int class;
    boards_steps king; /* to replies */
} boards_sample;

typedef struct boards_axis {
    boards_shape shape;
    int class_count, reply_count, sample_count;
    boards_class *classes;
    boards_steps *replies; /* each different choice of classes that Black can be left with */
    boards_sample *samples;
} boards_axis;

int boards_code_count(boards_shape shape);

/* False if memory ran out. The axis must be freed in any case. */
bool boards_axis_create(boards_axis *axis, boards_shape shape);
void boards_axis_free(boards_axis *axis);

static inline int boards_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int boards_max(int a, int b)
{
    return a > b ? a : b;
}

#endif

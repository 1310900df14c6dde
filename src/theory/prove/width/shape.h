/* How the search sorts the positions of one width, on boards of every length, into finitely many
 * classes. docs/proofs.md defines them. The checker has its own copy of these rules, on purpose. */
#ifndef MNTB_PROVE_WIDTH_SHAPE_H
#define MNTB_PROVE_WIDTH_SHAPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

enum {
    PROVE_MIN_FILES = 3,
    PROVE_MAX_FILES = 8,
    PROVE_MAX_THRESHOLD = 24,
    /* A move and its reply shorten a gap by two at most, and there are two parities. */
    PROVE_SAMPLE_MARGIN = 3,
    PROVE_MAX_RANKS = 3 * (PROVE_MAX_THRESHOLD + PROVE_SAMPLE_MARGIN) + 1
};

typedef struct prove_shape {
    int files;
    int ends;  /* from this length on, a gap between a king and an end keeps only its parity */
    int kings; /* the same for the gap between the kings */
    int reach; /* past this distance from both kings and both ends, the rook's ranks are alike */
} prove_shape;

/* A board's length, and the ranks of the kings on it. */
typedef struct prove_frame {
    int ranks, white, black;
} prove_frame;

typedef struct prove_gaps {
    int below, between, above;
} prove_gaps;

static inline int prove_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int prove_max(int a, int b)
{
    return a > b ? a : b;
}

static inline prove_gaps prove_gaps_of(prove_frame frame)
{
    return (prove_gaps){prove_min(frame.white, frame.black), abs(frame.white - frame.black),
                        frame.ranks - 1 - prove_max(frame.white, frame.black)};
}

static inline int prove_ranks_ahead(prove_frame frame)
{
    return frame.ranks - 1 - frame.white;
}

static inline int prove_fold(int gap, int threshold)
{
    return gap < threshold ? gap : threshold + (gap - threshold) % 2;
}

static inline int prove_frame_classes(prove_shape shape)
{
    return (2 * shape.kings + 3) * (shape.ends + 2) * (shape.ends + 2);
}

static inline int prove_frame_class(prove_shape shape, prove_frame frame)
{
    prove_gaps gaps = prove_gaps_of(frame);
    int between = prove_fold(gaps.between, shape.kings);
    int index = shape.kings + 1 + (frame.black < frame.white ? -between : between);
    index = index * (shape.ends + 2) + prove_fold(gaps.above, shape.ends);
    return index * (shape.ends + 2) + prove_fold(gaps.below, shape.ends);
}

/* White's king stays in the left half; the rest are mirror images. */
static inline int prove_left_files(prove_shape shape)
{
    return (shape.files + 1) / 2;
}

static inline int prove_file_pairs(prove_shape shape)
{
    return prove_left_files(shape) * shape.files;
}

static inline int prove_rook_rows(prove_shape shape)
{
    return 6 * shape.reach + 1;
}

static inline size_t prove_slices(prove_shape shape)
{
    return (size_t)prove_frame_classes(shape) * (size_t)prove_file_pairs(shape);
}

#endif

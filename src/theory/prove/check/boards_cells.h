/* The cells and the samples of a certificate for all boards. Both are built axis by axis. */
#ifndef MNTB_PROVE_CHECK_BOARDS_CELLS_H
#define MNTB_PROVE_CHECK_BOARDS_CELLS_H

#include "rules.h"

/* A position seen along one axis: how many files or ranks there are, and those of the pieces. */
typedef struct placing {
    int lines, king, rook, black;
} placing;

static inline placing files_of(proof_position p)
{
    return (placing){p.files, p.king.file, p.rook.file, p.black.file};
}

static inline placing ranks_of(proof_position p)
{
    return (placing){p.ranks, p.king.rank, p.rook.rank, p.black.rank};
}

static inline proof_position position_of(placing x, placing y)
{
    return (proof_position){
        x.lines, y.lines, {x.king, y.king}, {x.rook, y.rook}, {x.black, y.black}};
}

static inline proof_position transposed(proof_position p)
{
    return position_of(ranks_of(p), files_of(p));
}

static inline int clamped(int distance, int limit)
{
    return larger(-limit, smaller(distance, limit));
}

static inline int rook_codes(proof_axis_shape shape)
{
    return 4 * shape.reach + 2 * shape.edge + 1;
}

static inline uint64_t axis_codes(proof_axis_shape shape)
{
    return (uint64_t)(2 * shape.kings + 1) * (shape.ends + 1) * (shape.ends + 1) *
           rook_codes(shape);
}

static inline size_t axis_code(placing p, proof_axis_shape shape)
{
    int last = p.lines - 1;
    int rook = 2 * shape.reach + clamped(p.rook - p.king, shape.reach) +
               clamped(p.rook - p.black, shape.reach) + shape.edge + smaller(p.rook, shape.edge) -
               smaller(last - p.rook, shape.edge);
    size_t code = (size_t)shape.kings + clamped(p.black - p.king, shape.kings);
    code = code * (shape.ends + 1) + smaller(smaller(p.king, p.black), shape.ends);
    code = code * (shape.ends + 1) + smaller(last - larger(p.king, p.black), shape.ends);
    return code * rook_codes(shape) + rook;
}

static inline size_t board_cell(proof_position p, proof_axis_shape files, proof_axis_shape ranks)
{
    return axis_code(files_of(p), files) * (size_t)axis_codes(ranks) +
           axis_code(ranks_of(p), ranks);
}

/* ---- Samples ---- */

/* The lengths that a sample's gaps may have. The greatest are the long ones. */
typedef struct gap_range {
    int least_end, long_end, long_between;
} gap_range;

static inline gap_range board_gaps(proof_axis_shape shape)
{
    return (gap_range){0, shape.ends + 1, shape.kings + 2};
}

/* On the plane both ends are always out of reach. */
static inline gap_range plane_gaps(proof_axis_shape shape)
{
    return (gap_range){shape.reach + 2, shape.reach + 2, shape.kings + 2};
}

/* A placing in the making. `lead` is Black's line less that of White's king. */
typedef struct axis_sample {
    int lead, below, above, rook;
} axis_sample;

static inline placing placing_of(axis_sample at)
{
    int high = at.below + abs(at.lead);
    return (placing){high + at.above + 1, at.lead < 0 ? high : at.below, at.rook,
                     at.lead < 0 ? at.below : high};
}

static inline axis_sample first_sample(gap_range gaps)
{
    return (axis_sample){-gaps.long_between, gaps.least_end, gaps.least_end, 0};
}

static inline bool is_sample(axis_sample at, gap_range gaps)
{
    return at.lead <= gaps.long_between;
}

static inline axis_sample next_sample(axis_sample at, gap_range gaps)
{
    if (at.rook + 1 < placing_of(at).lines)
        return (axis_sample){at.lead, at.below, at.above, at.rook + 1};
    if (at.above < gaps.long_end)
        return (axis_sample){at.lead, at.below, at.above + 1, 0};
    if (at.below < gaps.long_end)
        return (axis_sample){at.lead, at.below + 1, gaps.least_end, 0};
    return (axis_sample){at.lead + 1, gaps.least_end, gaps.least_end, 0};
}

/* ---- Black's drift ---- */

/* How far Black's king is from the centre of his game. */
typedef struct drift {
    int files, ranks;
} drift;

static inline void reflect_drift(drift *d, proof_position *p)
{
    if (d->files < 0)
        *p = mirrored(*p);
    if (d->ranks < 0)
        *p = upside_down(*p);
    *d = (drift){abs(d->files), abs(d->ranks)};
}

/* Reflects and transposes the board so that files >= ranks >= 0. */
static inline void turn_drift(drift *d, proof_position *p)
{
    reflect_drift(d, p);
    if (d->ranks > d->files) {
        *p = transposed(*p);
        *d = (drift){d->ranks, d->files};
    }
}

static inline int drift_code(drift d, proof_drift_shape shape)
{
    int row =
        d.ranks < shape.ranks ? d.ranks : shape.ranks + (d.ranks - shape.ranks) % shape.period;
    return row * (shape.excess + 1) + smaller(d.files - d.ranks, shape.excess);
}

/* The greatest drift of a sample; each of its other drifts has fewer ranks or a smaller excess. */
static inline drift longest_drift(proof_drift_shape shape)
{
    return (drift){shape.ranks + shape.period + shape.excess + 2, shape.ranks + shape.period};
}

#endif

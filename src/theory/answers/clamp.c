#include "theory/answers/clamp.h"

#include "theory/prove/check/boards_cells.h"

typedef struct gaps {
    int below, between, above;
} gaps;

static gaps cut_for(gaps whole, int moves)
{
    return (gaps){smaller(whole.below, moves + 2), smaller(whole.between, 2 * moves + 3),
                  smaller(whole.above, moves + 2)};
}

static int lines_of(gaps g)
{
    return g.below + g.between + g.above + 1;
}

/* The most moves for which the gaps can be cut to fit. They do not fit whole. */
static int horizon_of(gaps whole, int lines)
{
    int fits = 0, too_many = lines;
    while (too_many - fits > 1) {
        int moves = (fits + too_many) / 2;
        *(lines_of(cut_for(whole, moves)) <= lines ? &fits : &too_many) = moves;
    }
    return fits;
}

static placing clamp_axis(placing p, int lines, int *horizon)
{
    if (p.lines <= lines)
        return p;
    int low = smaller(p.king, p.black), high = larger(p.king, p.black);
    gaps whole = {low, high - low, p.lines - 1 - high};
    int moves = horizon_of(whole, lines);
    *horizon = smaller(*horizon, moves);

    /* Any gap that was cut may take the lines left over. */
    gaps cut = cut_for(whole, moves);
    int spare = lines - lines_of(cut);
    int new_low = cut.below + (cut.below < whole.below ? spare : 0);
    int new_high = new_low + cut.between;
    if (cut.below == whole.below && cut.between < whole.between)
        new_high += spare;
    int rook = p.rook >= high - moves && p.rook > low ? new_high + smaller(p.rook - high, moves + 1)
                                                      : new_low + clamped(p.rook - low, moves + 1);
    return p.king == low ? (placing){lines, new_low, rook, new_high}
                         : (placing){lines, new_high, rook, new_low};
}

clamped_position clamp_position(proof_position position, int files, int ranks)
{
    int horizon = PROOF_UNBOUNDED;
    placing x = clamp_axis(files_of(position), files, &horizon);
    placing y = clamp_axis(ranks_of(position), ranks, &horizon);
    return (clamped_position){position_of(x, y), horizon};
}

/* The method of Thanatipanonda's "Rook Endgame Problems in m by n Chess" (arXiv 1403.4966) on
 * 3 x n: fit formulas to solved boards, and prove them by induction.
 *
 * f[x,y,z](a,b) is the longest mate with Black's king, White's king and the rook on the files x, y
 * and z, Black's king a ranks above White's and b ranks below the end, and the rook at least
 * PAPER_DEPTH ranks behind White's king. The induction also needs some further families g,
 * with the rook one rank nearer. docs/proofs.md shows why the cases cover all a and b. */
#ifndef MNTB_PROVE_PAPER_H
#define MNTB_PROVE_PAPER_H

#include "chess/krk.h"

enum {
    PAPER_FILES = 3,
    PAPER_DEPTH = 3,
    PAPER_SOLVED_RANKS = 16,
    PAPER_FREE_A = 4, /* from here on, only the parity of a matters */
    PAPER_FREE_B = 1,
    PAPER_FILE_CHOICES = PAPER_FILES * PAPER_FILES * PAPER_FILES,
    PAPER_MAX_FAMILIES = 2 * PAPER_FILE_CHOICES,
    PAPER_MAX_CASES = (PAPER_FREE_A + 2) * (PAPER_FREE_B + 1)
};

/* Counted from 0. */
typedef struct paper_files {
    int black, white, rook;
} paper_files;

typedef struct paper_point {
    paper_files files;
    bool near; /* g, not f */
    int a, b;
} paper_point;

/* slope * (a + b) + offset. */
typedef struct paper_formula {
    bool defined;
    int slope, offset;
} paper_formula;

typedef enum paper_region {
    PAPER_LEVEL, /* a = 0 */
    PAPER_ODD,
    PAPER_EVEN,
    PAPER_REGIONS
} paper_region;

typedef struct paper_reply {
    int file, rise;
    bool mirrored;
    paper_point reached;
    paper_formula bound;
} paper_reply;

/* One step of the induction. An a of PAPER_FREE_A or more stands for all larger ones of its parity,
 * and a b of PAPER_FREE_B for all larger ones. A case that is a single point may have a bound below
 * its family's. A move with no reply mates. */
typedef struct paper_case {
    paper_point at;
    paper_formula bound;
    bool proved;
    bool needed; /* it is one of an f's, or one of those depends on it */
    bool rook_moves;
    int file, rank; /* where the piece goes; rank 0 is that of White's king */
    int reply_count;
    paper_reply replies[MNTB_KING_STEPS];
} paper_case;

typedef struct paper_family {
    paper_files files;
    bool near;
    int least_a;
    paper_formula formulas[PAPER_REGIONS];
    int case_count;
    paper_case cases[PAPER_MAX_CASES];
} paper_family;

/* A position that a formula gets wrong because the rook is too near. */
typedef struct paper_exception {
    mntb_board board; /* all zeros if none was found */
    mntb_krk position;
    paper_point at;
    int moves, promised;
} paper_exception;

typedef struct paper_proof {
    int family_count;
    paper_family families[PAPER_MAX_FAMILIES];
    paper_exception exception;
} paper_proof;

/* Finds the families, one of each mirror pair, and fits their formulas. */
mntb_status paper_fit(paper_proof *proof, mntb_error *error);

/* Fills in the cases, and returns whether all the needed ones are proved. If one is not, none of
 * the formulas is. */
bool paper_induce(paper_proof *proof);

/* Whether the paper prints this family, with these very formulas. */
bool paper_agrees(const paper_family *family);

static inline paper_region paper_region_of(int a)
{
    return a == 0 ? PAPER_LEVEL : a % 2 ? PAPER_ODD : PAPER_EVEN;
}

static inline int paper_value(paper_formula formula, paper_point at)
{
    return formula.slope * (at.a + at.b) + formula.offset;
}

static inline int paper_depth(bool near)
{
    return near ? PAPER_DEPTH - 1 : PAPER_DEPTH;
}

static inline bool paper_is_single(paper_point at)
{
    return at.a < PAPER_FREE_A && at.b < PAPER_FREE_B;
}

static inline bool paper_leaves_rank(const paper_case *step)
{
    return step->rook_moves && step->rank != -paper_depth(step->at.near);
}

static inline bool paper_is_needed(const paper_family *family)
{
    for (int i = 0; i < family->case_count; i++)
        if (family->cases[i].needed)
            return true;
    return false;
}

static inline bool paper_same_files(paper_files p, paper_files q)
{
    return p.black == q.black && p.white == q.white && p.rook == q.rook;
}

static inline paper_files paper_mirror(paper_files files)
{
    int last = PAPER_FILES - 1;
    return (paper_files){last - files.black, last - files.white, last - files.rook};
}

/* Of two mirror images, the paper names the one that comes first in dictionary order. */
static inline bool paper_is_named(paper_files files)
{
    return (files.black * PAPER_FILES + files.white) * PAPER_FILES + files.rook <=
           PAPER_FILE_CHOICES / 2;
}

static inline mntb_krk paper_position(paper_point at, int white_rank, int depth)
{
    return (mntb_krk){mntb_square_at(at.files.white, white_rank),
                      mntb_square_at(at.files.rook, white_rank - depth),
                      mntb_square_at(at.files.black, white_rank + at.a)};
}

#endif

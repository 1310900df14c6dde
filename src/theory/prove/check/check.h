/* The checker of proof certificates. It shares no code with the rest of the project, and
 * docs/proofs.md and src/theory/coq show why what it tests is enough. */
#ifndef MNTB_PROVE_CHECK_CHECK_H
#define MNTB_PROVE_CHECK_CHECK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum proof_verdict {
    PROOF_VALID,
    PROOF_INVALID,
    PROOF_NO_MEMORY,
    PROOF_OLD_XXHASH
} proof_verdict;

typedef struct proof_reason {
    char text[256];
} proof_reason;

/* Like mntb_progress, but a check cannot be stopped. With no `show`, nothing is shown. */
typedef struct proof_progress {
    int (*show)(void *context, const char *stage, double fraction);
    void *context;
} proof_progress;

/* Counted from 0. */
typedef struct proof_square {
    int file, rank;
} proof_square;

typedef struct proof_position {
    int files, ranks;
    proof_square king, rook, black;
} proof_position;

enum {
    PROOF_LEAST_LINES = 3, /* files or ranks: no narrower board has a bound */
    PROOF_MAX_THRESHOLD = 64,
    PROOF_NO_ENTRY = INT8_MAX
};

/* ---- One width ---- */

/* The thresholds that sort positions into classes. */
typedef struct proof_shape {
    int ends, kings, reach;
} proof_shape;

/* U(files, n) <= n + offset for all n >= from, with equality if sharp. */
typedef struct proof_claim {
    int files, offset, from;
    bool sharp;
} proof_claim;

typedef struct proof_width {
    proof_claim claim;
    proof_shape upper, lower;
    int8_t *chase, *opening, *defence; /* no defence unless the claim is sharp */
} proof_width;

/* A position that attains the bound, and still does when pairs of empty ranks are inserted just
 * above the rank `seam`. */
typedef struct proof_family {
    proof_position first;
    int seam;
} proof_family;

/* ---- All boards ---- */

enum {
    PROOF_MOVE = 3, /* these certificates count in thirds of a move */
    PROOF_SLOPE = 4,
    PROOF_FILE_PRICE = 2 * PROOF_SLOPE, /* of driving Black back by one file */
    PROOF_STRIP_TABLES = 3,             /* for each file of the strip */
    PROOF_WAIT_TABLES = 9
};

/* White's walk to the centre. */
enum {
    PROOF_WIDEST_WITHOUT_WALK = 8,
    PROOF_CLOSE = 2,      /* it ends when the kings are this near... */
    PROOF_LAST_HALVES = 4 /* ...or his is this many half files from the centre */
};

/* 3n + slope m + lower <= 3 U(m,n) <= 3n + slope m + upper for all 3 <= m <= n, and
 * 3 U(m,n) <= 3n + 2 slope m + narrow for all m, n >= 3. */
typedef struct proof_boards_claim {
    int slope, upper, lower, narrow;
} proof_boards_claim;

/* Along one axis, the distances past which a cell no longer changes: from the kings to the ends,
 * between the kings, from the rook to a king, and from the rook to an end. */
typedef struct proof_axis_shape {
    int ends, kings, reach, edge;
} proof_axis_shape;

/* From `ranks` on, Black's drift in ranks counts modulo `period`. His drift in files counts only
 * up to `excess` more than that. */
typedef struct proof_drift_shape {
    int ranks, period, excess;
} proof_drift_shape;

typedef struct proof_boards {
    proof_boards_claim claim;
    proof_axis_shape files, ranks, plane;
    proof_drift_shape drift;
    int half; /* Black's box reaches this many lines from its centre */
    int8_t *chase, *turn, *box, *strip, *hold, *wait;
    int8_t *run; /* only version 2 has it, in place of the box, the strip and the wait */
} proof_boards;

/* ---- Either kind ---- */

typedef struct proof_certificate {
    bool all_boards;
    proof_width width; /* only one of these two is filled in */
    proof_boards boards;
    int8_t *cells; /* of all its tables */
} proof_certificate;

typedef struct proof_theorem {
    bool all_boards;
    proof_claim claim;
    proof_boards_claim boards;
    uint64_t positions;       /* how many were examined */
    proof_family families[2]; /* for even and for odd lengths, if the claim is sharp */
} proof_theorem;

/* Decodes a file's bytes. This says nothing yet about the mathematics. */
proof_verdict proof_read(const void *bytes, size_t size, proof_certificate *certificate,
                         proof_reason *reason);
void proof_free(proof_certificate *certificate);

/* Whether the certificate proves its claim. */
bool proof_check(const proof_certificate *certificate, proof_progress progress,
                 proof_theorem *theorem, proof_reason *reason);

enum {
    PROOF_UNBOUNDED = 1 << 30
};

/* What the certificate says of a legal position with White to move, in moves. Where it says
 * nothing, the results are PROOF_UNBOUNDED and its negative. */
int proof_width_upper_bound(const proof_width *certificate, proof_position position);
int proof_width_lower_bound(const proof_width *certificate, proof_position position);
int proof_boards_upper_bound(const proof_boards *boards, proof_position position); /* in thirds */

#endif

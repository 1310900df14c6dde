/* The checker of proof certificates. It shares no code with the rest of the project, and
 * docs/proofs.md shows why what it tests is enough. */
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

/* The shape of mntb_progress, but a check cannot be stopped. All zeros shows nothing. */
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

/* The thresholds that sort positions into classes. */
typedef struct proof_shape {
    int ends, kings, reach;
} proof_shape;

/* U(files, n) <= n + offset for all n >= from, with equality if sharp. */
typedef struct proof_claim {
    int files, offset, from;
    bool sharp;
} proof_claim;

enum {
    PROOF_MAX_THRESHOLD = 64,
    PROOF_NO_ENTRY = INT8_MAX
};

typedef struct proof_certificate {
    proof_claim claim;
    proof_shape upper, lower;
    int8_t *chase, *opening, *defence; /* one allocation; no defence unless the claim is sharp */
    size_t size;
} proof_certificate;

/* A position that attains the bound, and still does when pairs of empty ranks are inserted just
 * above the rank `seam`. */
typedef struct proof_family {
    proof_position first;
    int seam;
} proof_family;

typedef struct proof_theorem {
    proof_claim claim;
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
int proof_upper_bound(const proof_certificate *certificate, proof_position position);
int proof_lower_bound(const proof_certificate *certificate, proof_position position);

#endif

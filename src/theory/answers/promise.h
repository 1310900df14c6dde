/* What the certificate for all boards promises of one position. */
#ifndef MNTB_ANSWERS_PROMISE_H
#define MNTB_ANSWERS_PROMISE_H

#include "theory/prove/check/check.h"

/* The bytes of tables/KRvK-mxn.proof. */
extern const unsigned char kept_certificate[];
extern const size_t kept_certificate_size;

/* White, to move in a legal position, mates in at most so many moves. He always has a move that
 * mates, or after which every reply has a smaller promise. */
int promised_moves(const proof_boards *certificate, proof_position position);

/* The promises tell apart only the rook's lines that are so near to a king or an end. */
int promise_reach(const proof_boards *certificate);

#endif

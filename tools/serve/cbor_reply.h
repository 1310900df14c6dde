/* Replies in CBOR, for the clients of Lichess's server that ask for it. */
#ifndef MNTB_SERVE_CBOR_REPLY_H
#define MNTB_SERVE_CBOR_REPLY_H

#include "base/buffer.h"

#define CBOR_TYPE "application/cbor"

/* Whether an Accept header, which may be NULL, puts CBOR before JSON. */
bool cbor_is_preferred(const char *accepted);

/* Replaces JSON that has no fractions. The caller checks `failed`. */
void cbor_from_json(mntb_buffer *body);

#endif

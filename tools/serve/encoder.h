/* Writes a reply of Lichess's routes straight into a buffer, as JSON or as CBOR.
 *
 * One reply has some 300 fields, so no tree is built. No text is escaped: none of it is a user's.
 * A key of NULL stands for an element of an array, or for the whole reply. */
#ifndef MNTB_SERVE_ENCODER_H
#define MNTB_SERVE_ENCODER_H

#include "base/buffer.h"

#define JSON_TYPE "application/json"
#define CBOR_TYPE "application/cbor"

/* The type that an Accept header, which may be NULL, prefers. */
const char *preferred_type(const char *accepted);

typedef struct encoder {
    mntb_buffer *out; /* the caller checks `failed` */
    bool is_cbor;
    bool needs_comma;
} encoder;

enum {
    NO_NUMBER = INT32_MIN /* is written as null */
};

/* `bracket` is JSON's: '{' or '[' to begin, and '}' or ']' to end. */
void encode_begin(encoder *to, const char *key, char bracket);
void encode_end(encoder *to, char bracket);

void encode_flag(encoder *to, const char *key, bool flag);
void encode_number(encoder *to, const char *key, int32_t number);

/* NULL is written as null. */
void encode_text(encoder *to, const char *key, const char *text);

#endif

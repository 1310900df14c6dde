#include "encoder.h"

#include <cbor.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Room for a comma, the quotes or heads of a key and a text, and any number. */
    FIELD_OVERHEAD = 32,
    MAX_HEAD_BYTES = 9
};

/* The quality that the header gives a type that it names, and otherwise 0. */
static double quality_of(const char *accepted, const char *type)
{
    const char *named = strstr(accepted, type);
    if (!named)
        return 0;
    const char *quality = strstr(named, "q=");
    return quality && quality < named + strcspn(named, ",") ? strtod(quality + 2, NULL) : 1;
}

const char *preferred_type(const char *accepted)
{
    bool is_cbor = accepted && quality_of(accepted, CBOR_TYPE) > quality_of(accepted, JSON_TYPE);
    return is_cbor ? CBOR_TYPE : JSON_TYPE;
}

/* The functions below write at `at`, and return the end of what they wrote. */

static uint8_t *put_bytes(uint8_t *at, const char *bytes, size_t length)
{
    memcpy(at, bytes, length);
    return at + length;
}

static uint8_t *put_text(const encoder *to, uint8_t *at, const char *text, size_t length)
{
    if (to->is_cbor)
        return put_bytes(at + cbor_encode_string_start(length, at, MAX_HEAD_BYTES), text, length);
    return put_bytes(put_bytes(put_bytes(at, "\"", 1), text, length), "\"", 1);
}

static uint8_t *put_null(const encoder *to, uint8_t *at)
{
    return to->is_cbor ? at + cbor_encode_null(at, 1) : put_bytes(at, "null", 4);
}

static uint8_t *put_digits(uint8_t *at, int32_t number)
{
    if (number >= 10)
        at = put_digits(at, number / 10);
    *at = (uint8_t)('0' + number % 10);
    return at + 1;
}

/* Writes the key, and makes room for a value with `length` bytes of text. NULL if memory is short.
 */
static uint8_t *start_field(encoder *to, const char *key, size_t length)
{
    size_t key_length = key ? strlen(key) : 0;
    uint8_t *at = mntb_buffer_reserve(to->out, key_length + length + FIELD_OVERHEAD);
    if (!at)
        return NULL;
    if (to->needs_comma && !to->is_cbor)
        *at++ = ',';
    to->needs_comma = true;
    if (key)
        at = put_text(to, at, key, key_length);
    if (key && !to->is_cbor)
        *at++ = ':';
    return at;
}

static void end_field(encoder *to, const uint8_t *end)
{
    to->out->size = (size_t)(end - to->out->bytes);
}

void encode_begin(encoder *to, const char *key, char bracket)
{
    uint8_t *at = start_field(to, key, 0);
    if (!at)
        return;
    to->needs_comma = false;
    if (!to->is_cbor)
        end_field(to, put_bytes(at, &bracket, 1));
    else if (bracket == '{')
        end_field(to, at + cbor_encode_indef_map_start(at, 1));
    else
        end_field(to, at + cbor_encode_indef_array_start(at, 1));
}

void encode_end(encoder *to, char bracket)
{
    uint8_t byte = (uint8_t)bracket;
    if (to->is_cbor)
        cbor_encode_break(&byte, 1);
    mntb_buffer_put(to->out, byte);
    to->needs_comma = true;
}

void encode_flag(encoder *to, const char *key, bool flag)
{
    uint8_t *at = start_field(to, key, 0);
    if (at && to->is_cbor)
        end_field(to, at + cbor_encode_bool(flag, at, 1));
    else if (at)
        end_field(to, flag ? put_bytes(at, "true", 4) : put_bytes(at, "false", 5));
}

void encode_number(encoder *to, const char *key, int32_t number)
{
    uint8_t *at = start_field(to, key, 0);
    if (!at)
        return;
    if (number == NO_NUMBER)
        end_field(to, put_null(to, at));
    else if (!to->is_cbor)
        end_field(to, put_digits(put_bytes(at, "-", number < 0), abs(number)));
    else if (number < 0)
        end_field(to, at + cbor_encode_negint((uint64_t)(-1 - number), at, MAX_HEAD_BYTES));
    else
        end_field(to, at + cbor_encode_uint((uint64_t)number, at, MAX_HEAD_BYTES));
}

void encode_text(encoder *to, const char *key, const char *text)
{
    size_t length = text ? strlen(text) : 0;
    uint8_t *at = start_field(to, key, length);
    if (at)
        end_field(to, text ? put_text(to, at, text, length) : put_null(to, at));
}

#include "cbor_reply.h"

#include <cbor.h>
#include <jansson.h>
#include <string.h>

enum {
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

bool cbor_is_preferred(const char *accepted)
{
    return accepted && quality_of(accepted, CBOR_TYPE) > quality_of(accepted, "application/json");
}

/* All of a number or a constant, and otherwise the type and length. */
static size_t encode_head(const json_t *value, unsigned char *head)
{
    json_int_t number = json_integer_value(value);
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        return cbor_encode_map_start(json_object_size(value), head, MAX_HEAD_BYTES);
    case JSON_ARRAY:
        return cbor_encode_array_start(json_array_size(value), head, MAX_HEAD_BYTES);
    case JSON_INTEGER:
        return number < 0 ? cbor_encode_negint((uint64_t)(-1 - number), head, MAX_HEAD_BYTES)
                          : cbor_encode_uint((uint64_t)number, head, MAX_HEAD_BYTES);
    case JSON_TRUE:
    case JSON_FALSE:
        return cbor_encode_bool(json_is_true(value), head, MAX_HEAD_BYTES);
    default:
        return cbor_encode_null(head, MAX_HEAD_BYTES);
    }
}

static void put_text(mntb_buffer *out, const char *text)
{
    unsigned char head[MAX_HEAD_BYTES];
    mntb_buffer_append(out, head, cbor_encode_string_start(strlen(text), head, sizeof head));
    mntb_buffer_append(out, text, strlen(text));
}

static void put_value(mntb_buffer *out, json_t *value)
{
    if (json_is_string(value)) {
        put_text(out, json_string_value(value));
        return;
    }
    unsigned char head[MAX_HEAD_BYTES];
    mntb_buffer_append(out, head, encode_head(value, head));
    for (size_t i = 0; i < json_array_size(value); i++)
        put_value(out, json_array_get(value, i));
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        put_text(out, json_object_iter_key(at));
        put_value(out, json_object_iter_value(at));
    }
}

void cbor_from_json(mntb_buffer *body)
{
    json_t *document = body->failed ? NULL : json_loadb((char *)body->bytes, body->size, 0, NULL);
    body->size = 0;
    body->failed = !document;
    if (document)
        put_value(body, document);
    json_decref(document);
}

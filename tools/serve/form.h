/* The fields of a POST request, for parameters that are too long for an address. */
#ifndef MNTB_SERVE_FORM_H
#define MNTB_SERVE_FORM_H

#include "base/buffer.h"

#include <microhttpd.h>

enum {
    MAX_FORM_BYTES = 4 << 20
};

typedef struct form form;

/* NULL if the body is no form, or memory is short. */
form *form_open(struct MHD_Connection *connection);

/* Takes the next piece of the body. */
void form_add(form *self, const char *bytes, size_t size);

/* Call it when the body has ended. False if it could not be read whole. */
bool form_finish(form *self);

/* A field's bytes, with a NUL after them, or NULL. Accepts a NULL form. */
const mntb_buffer *form_field(const form *self, const char *name);

void form_free(form *self);

#endif

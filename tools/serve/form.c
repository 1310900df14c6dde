#include "form.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FIELDS = 16,
    PARSER_BYTES = 16384
};

typedef struct field {
    char name[16];
    mntb_buffer value;
} field;

struct form {
    struct MHD_PostProcessor *parser;
    field fields[MAX_FIELDS];
    int count;
    bool failed;
};

static int index_of(const form *self, const char *name)
{
    int index = 0;
    while (index < self->count && strcmp(self->fields[index].name, name) != 0)
        index++;
    return index;
}

static enum MHD_Result take_piece(void *context, enum MHD_ValueKind kind, const char *name,
                                  const char *file_name, const char *type, const char *encoding,
                                  const char *bytes, uint64_t offset, size_t size)
{
    (void)kind, (void)file_name, (void)type, (void)encoding;
    form *self = context;
    if (!name || strlen(name) >= sizeof self->fields->name)
        return MHD_YES; /* no route has such a parameter */
    int index = index_of(self, name);
    if (index == MAX_FIELDS)
        return MHD_NO;
    field *found = &self->fields[index];
    if (index == self->count) {
        snprintf(found->name, sizeof found->name, "%s", name);
        self->count++;
    }
    if (!offset)
        found->value.size = 0;
    mntb_buffer_append(&found->value, bytes, size);
    char *end = mntb_buffer_reserve(&found->value, 1);
    if (end)
        *end = '\0';
    return found->value.failed ? MHD_NO : MHD_YES;
}

form *form_open(struct MHD_Connection *connection)
{
    form *self = calloc(1, sizeof *self);
    if (self &&
        (self->parser = MHD_create_post_processor(connection, PARSER_BYTES, take_piece, self)))
        return self;
    free(self);
    return NULL;
}

void form_add(form *self, const char *bytes, size_t size)
{
    self->failed = self->failed || MHD_post_process(self->parser, bytes, size) != MHD_YES;
}

bool form_finish(form *self)
{
    if (self->parser && MHD_destroy_post_processor(self->parser) != MHD_YES)
        self->failed = true;
    self->parser = NULL;
    for (int i = 0; i < self->count; i++)
        self->failed |= self->fields[i].value.failed;
    return !self->failed;
}

const mntb_buffer *form_field(const form *self, const char *name)
{
    int index = self ? index_of(self, name) : 0;
    return self && index < self->count ? &self->fields[index].value : NULL;
}

void form_free(form *self)
{
    if (!self)
        return;
    form_finish(self);
    for (int i = 0; i < self->count; i++)
        mntb_buffer_free(&self->fields[i].value);
    free(self);
}

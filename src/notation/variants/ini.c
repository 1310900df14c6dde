/* Each section is concluded as it is read, and keeps its outline for the sections that inherit it.
 */
#include "notation/variants/ini.h"

#include "base/error.h"
#include "chess/builtin.h"
#include "notation/variants/conclude.h"
#include "notation/variants/keys.h"

#include <strings.h>

typedef struct entry {
    char name[INI_HEADING_SIZE];
    outline outline;
    bool has_outline;      /* so a child may inherit, and switch off what is not modelled */
    mntb_variant *variant; /* or NULL, and then `refusal` says why */
    mntb_error refusal;
} entry;

struct variants_file {
    const char *path; /* while it is being read */
    size_t count;
    entry *entries[INI_MAX_SECTIONS];
};

/* Case matters only between two names that differ in nothing else. */
static entry *entry_called(const variants_file *file, const char *name)
{
    entry *found = NULL;
    for (size_t i = 0; file && i < file->count; i++)
        if (!strcmp(file->entries[i]->name, name) ||
            (!found && !strcasecmp(file->entries[i]->name, name)))
            found = file->entries[i];
    return found;
}

static mntb_status inherit(const variants_file *file, const ini_section *section, outline *out,
                           mntb_error *error)
{
    const entry *parent = entry_called(file, section->parent);
    const mntb_variant *builtin = NULL;
    if (parent && *section->parent) {
        *out = parent->outline;
        *error = parent->refusal;
        return parent->has_outline ? MNTB_OK : error->status;
    }
    mntb_status status =
        *section->parent ? mntb_find_variant(section->parent, &builtin, error) : MNTB_OK;
    if (status == MNTB_INVALID_ARGUMENT)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                         "%.200s, line %lu: the parent '%s' is neither built in nor defined above",
                         file->path, section->line, section->parent);
    if (status == MNTB_OK)
        outline_of_variant(out, builtin);
    return status;
}

static void blame_section(const variants_file *file, const ini_section *section, mntb_error *error)
{
    mntb_error cause = *error;
    if (cause.status == MNTB_BAD_SYNTAX || cause.status == MNTB_OVER_LIMIT)
        mntb_set_error(error, cause.status, "%.150s, [%s]: %.280s", file->path, section->name,
                       cause.message);
}

/* Fairy-Stockfish passes over a second definition, which its writer cannot have meant. */
static mntb_status define(const variants_file *file, ini_section *section, entry *made)
{
    mntb_error *refusal = &made->refusal;
    const entry *namesake = entry_called(file, section->name);
    const mntb_variant *builtin;
    if ((namesake && !strcmp(namesake->name, section->name)) ||
        (mntb_find_variant(section->name, &builtin, NULL) == MNTB_OK &&
         !strcmp(builtin->name, section->name)))
        return MNTB_FAIL(
            refusal, MNTB_BAD_SYNTAX,
            "%.200s, line %lu: there is already a variant '%s'; give this one another name",
            file->path, section->line, section->name);
    mntb_status status = inherit(file, section, &made->outline, refusal);
    if (status != MNTB_OK)
        return status;
    status = outline_apply(&made->outline, section, refusal);
    if (status == MNTB_OK)
        status = keys_read(section, &made->outline, refusal);
    made->has_outline = status == MNTB_OK;
    if (status == MNTB_OK)
        status = outline_conclude(&made->outline, made->name, &made->variant, refusal);
    if (status != MNTB_OK)
        blame_section(file, section, refusal);
    return status;
}

static mntb_status add_section(void *context, ini_section *section, mntb_error *error)
{
    variants_file *file = context;
    entry *made = calloc(1, sizeof *made);
    if (!made)
        return mntb_no_memory(error, "the variants");
    memcpy(made->name, section->name, sizeof made->name);
    mntb_status status = define(file, section, made);
    file->entries[file->count++] = made;
    return status == MNTB_OUT_OF_MEMORY ? mntb_no_memory(error, "the variants") : MNTB_OK;
}

mntb_status variants_read(const char *path, variants_file **file, mntb_error *error)
{
    *file = calloc(1, sizeof **file);
    if (!*file)
        return mntb_no_memory(error, "the variants");
    (*file)->path = path;
    mntb_status status = ini_read_sections(path, add_section, *file, error);
    (*file)->path = NULL;
    if (status != MNTB_OK) {
        variants_free(*file);
        *file = NULL;
    }
    return status;
}

void variants_free(variants_file *file)
{
    for (size_t i = 0; file && i < file->count; i++) {
        mntb_free_variant(file->entries[i]->variant);
        free(file->entries[i]);
    }
    free(file);
}

const char *variants_name(const variants_file *file, size_t index)
{
    return file && index < file->count ? file->entries[index]->name : NULL;
}

mntb_status variants_find(void *file, const char *name, const mntb_variant **variant,
                          mntb_error *error)
{
    const entry *found = entry_called(file, name);
    if (!found)
        return mntb_find_variant(name, variant, error);
    *variant = found->variant;
    if (!found->variant && error)
        *error = found->refusal;
    return found->variant ? MNTB_OK : found->refusal.status;
}

bool variants_defines(const variants_file *file, const char *name)
{
    return entry_called(file, name);
}

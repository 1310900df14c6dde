/* Fairy-Stockfish's variants.ini (docs/variants.md). Such a file holds all sorts of games, so a
 * variant that cannot be used is an error only for whoever asks for it. */
#ifndef MNTB_VARIANTS_INI_H
#define MNTB_VARIANTS_INI_H

#include "chess/variant.h"

typedef struct variants_file variants_file;

/* The file is set to NULL on failure. */
mntb_status variants_read(const char *path, variants_file **file, mntb_error *error);
void variants_free(variants_file *file);

/* The names in the file, usable or not, from 0. NULL after the last, or if the file is NULL. */
const char *variants_name(const variants_file *file, size_t index);

/* Whether variants_find takes the name from the file, which may be NULL. */
bool variants_defines(const variants_file *file, const char *name);

/* One of the file's variants, which lasts as long as the file, or else a built-in one. The file may
 * be NULL; it is untyped to suit mntb_read_options. Fails as mntb_find_variant does, or with
 * MNTB_BAD_SYNTAX for a fault in the variant's section. */
mntb_status variants_find(void *file, const char *name, const mntb_variant **variant,
                          mntb_error *error);

#endif

/* Variants from a file in the format of Fairy-Stockfish's variants.ini. The call is part of
 * libmntb-generate. */
#ifndef MNTB_VARIANTS_FILE_H
#define MNTB_VARIANTS_FILE_H

#include <mntb/variant.h>

#ifdef __cplusplus
extern "C" {
#endif

/* As mntb_new_variant, for a section of the file. A name that it lacks may be a built-in one. */
MNTB_API mntb_status mntb_read_variant(const char *path, const char *name, mntb_variant **variant,
                                       mntb_error *error);

#ifdef __cplusplus
}
#endif

#endif

/* A section of variants.ini, as it is written. */
#ifndef MNTB_VARIANTS_SECTION_H
#define MNTB_VARIANTS_SECTION_H

#include "base/buffer.h"

#include <mntb/mntb.h>

enum {
    INI_MAX_BYTES = 4 << 20,
    INI_MAX_SECTIONS = 2000,
    INI_MAX_SETTINGS = 500, /* in one section */
    INI_LINE_SIZE = 200,    /* inih's usual limits */
    INI_HEADING_SIZE = 50
};

typedef struct ini_setting {
    char key[48], value[INI_LINE_SIZE];
    unsigned long line;
    bool cut;  /* the line was too long */
    bool used; /* by whoever interprets the section */
} ini_setting;

typedef struct ini_section {
    char name[INI_HEADING_SIZE], parent[INI_HEADING_SIZE];
    unsigned long line, bad_line; /* the heading's, and the first that is no setting, or 0 */
    ini_setting settings[INI_MAX_SETTINGS];
    size_t count;
} ini_section;

/* Visits each section in turn, until `visit` fails. */
typedef mntb_status ini_visitor(void *context, ini_section *section, mntb_error *error);
mntb_status ini_read_sections(const char *path, ini_visitor *visit, void *context,
                              mntb_error *error);

extern const char *const ini_sides[2]; /* "White" and "Black", which end some keys */

/* The last setting that gives a value to the key with this ending, or NULL. Marks all of the key's
 * settings as used. The value may have been cut. */
const ini_setting *ini_take(ini_section *section, const char *key, const char *ending);

/* A run of reads that stops at its first failure. */
typedef struct section_reader {
    ini_section *section;
    mntb_status status;
    mntb_error *error;
} section_reader;

/* As ini_take, but a value that was cut is a failure, and after a failure the result is NULL. */
const ini_setting *ini_read(section_reader *in, const char *key, const char *ending);

/* Fails, saying what the value must be. */
void ini_refuse(section_reader *in, const ini_setting *setting, const char *expected);

#endif

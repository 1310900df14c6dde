/* A section of variants.ini, as it is written. */
#ifndef MNTB_VARIANTS_SECTION_H
#define MNTB_VARIANTS_SECTION_H

#include "base/buffer.h"

#include <mntb/mntb.h>

enum {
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

/* The key's last setting, or NULL if there is none or it is empty. Marks all of its settings as
 * used. */
const ini_setting *ini_take(ini_section *section, const char *key);

/* Fails, saying what the value must be. */
mntb_status ini_refuse(const ini_setting *setting, const char *expected, mntb_error *error);

#endif

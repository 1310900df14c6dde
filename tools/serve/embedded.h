/* What the build compiles in (embed.cmake). Each array ends with an entry of zeros. */
#ifndef MNTB_SERVE_EMBEDDED_H
#define MNTB_SERVE_EMBEDDED_H

#include <mntb/mntb.h>

typedef struct embedded_file {
    const char *path; /* "/main.js" */
    const char *type;
    const unsigned char *bytes;
    size_t size;
} embedded_file;

typedef struct embedded_longest {
    mntb_board board;
    int32_t moves;
} embedded_longest;

extern const embedded_file embedded_files[];
extern const embedded_longest embedded_longest_mates[];

#endif

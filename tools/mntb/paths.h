#ifndef MNTB_PATHS_H
#define MNTB_PATHS_H

#include <stdio.h>
#include <string.h>

/* A path stays on its line and in its column, and a spreadsheet does not take it for a formula. */
static inline void print_path(const char *path)
{
    if (*path && strchr("=+-@\"", *path))
        fputs("./", stdout);
    for (; *path; path++)
        putchar((unsigned char)*path < ' ' ? '?' : *path);
}

#endif

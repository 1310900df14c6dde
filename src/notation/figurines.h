/* The pieces' shapes, as paths for a pen, in one square. */
#ifndef MNTB_NOTATION_FIGURINES_H
#define MNTB_NOTATION_FIGURINES_H

typedef struct mntb_figurine {
    const char *outline;
    const char *details; /* lines inside it, or NULL */
} mntb_figurine;

/* A fairy piece is a disc, which has room for its letter. */
mntb_figurine mntb_figurine_of(int kind);

#endif

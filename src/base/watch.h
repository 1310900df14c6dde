/* How a long search tells of its progress, and learns that it must stop. */
#ifndef MNTB_BASE_WATCH_H
#define MNTB_BASE_WATCH_H

#include <stdbool.h>

/* All zeros lets a search run to its end. Only one thread calls at a time. */
typedef struct mntb_watch {
    bool (*go_on)(void *context, const char *stage, double fraction);
    void *context;
} mntb_watch;

static inline bool mntb_go_on(mntb_watch watch, const char *stage, double fraction)
{
    return !watch.go_on || watch.go_on(watch.context, stage, fraction);
}

#endif

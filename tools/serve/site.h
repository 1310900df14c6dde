/* What all requests share. */
#ifndef MNTB_SERVE_SITE_H
#define MNTB_SERVE_SITE_H

#include "generate/on_demand_cache.h"
#include "notation/variants/ini.h"

#include <stdatomic.h>

typedef struct site {
    table_cache *tables;
    mntb_tablebase *empty;           /* has no tables: it answers whatever needs none */
    int32_t max_squares;             /* as the cache has it */
    mntb_rule rule;                  /* of --rule */
    variants_file *variants;         /* or NULL */
    const char *variants_path, *dir; /* as they were typed, or NULL */
    atomic_bool stopping;            /* tells long searches to give up */
} site;

#endif

/* The engine of mntb uci (docs/uci.md). One thread reads the commands, looks answers up and prints.
 * What takes time, solving a table or searching for a mate, is a job for a second thread. */
#ifndef MNTB_UCI_H
#define MNTB_UCI_H

#include "inspect/review/line.h"
#include "notation/unicode.h"
#include "query_tables.h"
#include "uci_job.h"

#include <stdio.h>

/* What the last `go` asked for, and how far it has come. */
typedef struct uci_search {
    bool waiting;               /* for a job, with no move yet */
    bool held;                  /* bestmove waits for `stop` or `ponderhit` */
    bool infinite;              /* and `ponderhit` will not do */
    bool owns_job;              /* the running job was started for this search */
    bool solved;                /* solving on demand has been tried... */
    mntb_error failure;         /* ...with this result */
    int32_t mate, milliseconds; /* 0 if not given */
    mntb_buffer allowed;        /* the moves of `searchmoves`; empty allows all */
    char bestmove[96];          /* empty once it is printed */
} uci_search;

typedef struct uci_engine {
    const char *dir;  /* as on the command line, or NULL */
    char *table_path; /* the option, which overrides it */
    query_tables tables;
    int32_t multi_pv, hash;

    cli_rules typed, rules; /* as on the command line, and as the options now have them */
    char *variant_name, *variants_file;
    mntb_rule rule;
    bool chess960;
    mntb_variant *shuffled;      /* the variant with Chess960's castling, if that is a new one */
    const mntb_variant *variant; /* NULL if the one that was chosen cannot be played... */
    mntb_error variant_error;    /* ...for this reason */

    mntb_reading reading;
    mntb_error position_error; /* its status says whether the reading holds a position */
    query_answer answer;
    best_line line;
    uci_search search;
    uci_job job;
    bool quit;
} uci_engine;

static inline void uci_tell(const char *message)
{
    fputs("info string ", stdout);
    for (; *message; message++)
        putchar((unsigned char)*message < ' ' ? '?' : *message);
    putchar('\n');
}

static inline void uci_tell_about(const char *problem, mntb_span text)
{
    printf("info string %s '%s'\n", problem, mntb_excerpt_of(text).text);
}

/* ---- uci_options.c ---- */

mntb_status uci_open_options(uci_engine *self, mntb_error *error);
void uci_close_options(uci_engine *self);
void uci_identify(uci_engine *self, mntb_span rest);
void uci_set_option(uci_engine *self, mntb_span rest);

/* ---- uci_search.c ---- */

void uci_go(uci_engine *self, mntb_span rest);
void uci_stop(uci_engine *self, mntb_span rest);
void uci_ponder_hit(uci_engine *self, mntb_span rest);

/* Waits for the running job, and takes the search on from there. */
void uci_collect_job(uci_engine *self);

#endif

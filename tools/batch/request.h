/* The command line of `mntb generate` and `mntb-mpi generate`. */
#ifndef MNTB_BATCH_REQUEST_H
#define MNTB_BATCH_REQUEST_H

#include "batch/choice.h"
#include "generate/batch.h"

typedef struct generate_request {
    cli_arguments boards;
    batch_choice tables;
    batch_request batch;
    cli_format_choice format;
    bool split, verify;
    const char *trace; /* a path, or NULL */
} generate_request;

/* --split is offered only with `mpi`. False means that the help or an error has been printed, and
 * that `boards.exit_code` is set. */
bool request_parse(generate_request *request, const cli_usage *usage, bool mpi, int argc,
                   char **argv);

#endif

/* The command line of `mntb generate` and `mntb-mpi generate`. */
#ifndef MNTB_GENERATE_REQUEST_H
#define MNTB_GENERATE_REQUEST_H

#include "cli/options.h"
#include "generate/plan.h"

typedef struct shard_choice {
    int number, count; /* from 1 */
} shard_choice;

typedef struct generate_request {
    cli_arguments boards;
    const char *dir;
    batch_limits limits;
    shard_choice shard;
    double checkpoint_seconds;
    cli_format_choice format;
    bool force, dry_run, split;
} generate_request;

/* --split is offered only with `mpi`. False means that the help or an error has been printed, and
 * that `boards.exit_code` is set. */
bool request_parse(generate_request *request, const cli_usage *usage, bool mpi, int argc,
                   char **argv);

#endif

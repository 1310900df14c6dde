#include "generate/request.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_SHARDS = 1000000,
    CHECKPOINT_SECONDS = 60
};

static mntb_status read_shard(const char *text, void *target, mntb_error *error)
{
    const char *slash = strchr(text, '/');
    char first[32];
    int64_t number, count;
    if (!slash ||
        snprintf(first, sizeof first, "%.*s", (int)(slash - text), text) >= (int)sizeof first ||
        cli_read_integer(slash + 1, 1, MAX_SHARDS, &count, NULL) != MNTB_OK ||
        cli_read_integer(first, 1, count, &number, NULL) != MNTB_OK)
        return MNTB_FAIL(error, MNTB_BAD_SYNTAX,
                         "'%.64s' is not I/N with I from 1 to N and N up to %d, as in 2/8", text,
                         MAX_SHARDS);
    *(shard_choice *)target = (shard_choice){(int)number, (int)count};
    return MNTB_OK;
}

bool request_parse(generate_request *request, const cli_usage *usage, bool mpi, int argc,
                   char **argv)
{
    *request = (generate_request){.shard = {1, 1},
                                  .checkpoint_seconds = CHECKPOINT_SECONDS,
                                  .format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON}};
    cli_option threads = cli_threads_option(&request->limits.threads);
    if (mpi)
        threads.help = "threads for each rank (default: its share of the processors)";
    const cli_option options[] = {
        cli_dir_option(&request->dir),
        threads,
        {"memory", "SIZE",
         mpi ? "memory for each rank (default: its share of the machine's)"
             : "memory to stay within, as in 16G (default: the machine's or its cgroup's)",
         cli_read_size, &request->limits.memory},
        {"force", NULL, "make sound tables again too", cli_read_flag, &request->force},
        {"shard", "I/N", "do only part I of N, counted from 1, of nearly equal cost", read_shard,
         &request->shard},
        {"dry-run", NULL, "estimate time, memory and disk, and write nothing", cli_read_flag,
         &request->dry_run},
        {"checkpoint", "SECONDS", "save a long board's work this often (default: 60)",
         cli_read_seconds, &request->checkpoint_seconds},
        {"format", "F", "text, tsv or json", cli_read_format, &request->format},
        {mpi ? "split" : NULL, NULL, "divide each board among all the ranks", cli_read_flag,
         &request->split},
        {0}};
    return cli_parse(usage, options, argc, argv, &request->boards);
}

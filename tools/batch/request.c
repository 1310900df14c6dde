#include "batch/request.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_SHARDS = 1000000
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
    *request = (generate_request){.format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_TSV | FORMAT_JSON}};
    batch_request *work = &request->batch;
    work->search_path = cli_search_path(NULL);
    cli_option threads = cli_threads_option(&work->limits.threads);
    cli_option memory = cli_memory_option(&work->limits.memory);
    cli_option metric = cli_metric_option(&request->tables.rules);
    metric.help = "dtm or dtz: make only that kind of table (default: all that the rule needs)";
    if (mpi) {
        threads.help = "threads for each rank (default: its share of the processors)";
        memory.help = "memory for each rank (default: its share of the machine's)";
    }
    const cli_option options[] = {
        CHOICE_OPTIONS(&request->tables),
        metric,
        cli_rule_option(&request->tables.rules),
        {"dir", "D", "the folder to write to (default: the first of $MNTB_PATH, or ./tables)",
         cli_read_text, &work->folder},
        threads,
        memory,
        {"force", NULL, "make the tables asked for again, even if they are sound", cli_read_flag,
         &work->force},
        {"verify", NULL, "afterwards, prove each table right from the rules", cli_read_flag,
         &request->verify},
        {"shard", "I/N", "do only part I of N, counted from 1, of nearly equal cost", read_shard,
         &work->shard},
        {"dry-run", NULL, "estimate time, memory and disk, and write nothing", cli_read_flag,
         &work->dry_run},
        {"checkpoint", "SECONDS", "save a long table's work this often (default: 60)",
         cli_read_seconds, &work->checkpoint_seconds},
        cli_format_option(&request->format),
        mpi ? (cli_option){"split", NULL, "divide each table among all the ranks", cli_read_flag,
                           &request->split}
            : (cli_option){"trace", "FILE",
                           "record the run's tasks, for Perfetto or bench/replay.py", cli_read_text,
                           &request->trace},
        {0}};
    return cli_parse(usage, options, argc, argv, &request->boards);
}

#include "generate/summary.h"

#include "cli/report.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    RESULTS = TABLE_FAILED + 1,
    LISTED_BOARDS = 10
};

static const char *const RESULT_NAMES[RESULTS] = {
    [TABLE_UNFINISHED] = "unfinished", [TABLE_BUSY] = "unfinished", [TABLE_MADE] = "made",
    [TABLE_REPLACED] = "replaced",     [TABLE_KEPT] = "kept",       [TABLE_FAILED] = "failed"};
static const char *const PLAN_NAMES[RESULTS] = {[TABLE_MADE] = "make",
                                                [TABLE_REPLACED] = "replace",
                                                [TABLE_KEPT] = "keep",
                                                [TABLE_FAILED] = "refuse"};

typedef struct board_row {
    mntb_board board;
    table_result result;
    solve_cost cost; /* measured, without the memory; or in a dry run estimated */
} board_row;

/* Rows go from the cheapest board to the costliest. */
static board_row row_at(const generation *run, size_t number)
{
    size_t task = run->plan.count - 1 - number;
    const table_report *report = &run->reports[task];
    board_row row = {.board = run->plan.tasks[task].board, .result = report->result};
    if (row.result != TABLE_KEPT)
        row.cost = run->request->dry_run ? batch_cost_alone(&run->plan, task)
                                         : (solve_cost){report->seconds, 0, report->bytes};
    return row;
}

static const char *result_name(const generation *run, table_result result)
{
    return (run->request->dry_run ? PLAN_NAMES : RESULT_NAMES)[result];
}

static size_t count_results(const generation *run, table_result result)
{
    size_t count = 0;
    for (size_t task = 0; task < run->plan.count; task++)
        count += run->reports[task].result == result;
    return count;
}

static void print_tsv(const generation *run)
{
    bool estimates = run->request->dry_run;
    printf("files\tranks\tresult\tseconds\tdisk_bytes%s\n", estimates ? "\tmemory_bytes" : "");
    for (size_t number = 0; number < run->plan.count; number++) {
        board_row row = row_at(run, number);
        printf("%d\t%d\t%s\t%.6f\t%" PRIu64, row.board.files, row.board.ranks,
               result_name(run, row.result), row.cost.seconds, row.cost.disk);
        if (estimates)
            printf("\t%" PRIu64, row.cost.memory);
        putchar('\n');
    }
}

/* Takes over the object, and like Jansson returns NULL if memory runs out. */
static json_t *with_cost(json_t *object, solve_cost cost, bool estimated)
{
    if (json_object_set_new(object, "seconds", json_real(cost.seconds)) == 0 &&
        json_object_set_new(object, "disk_bytes", json_integer((json_int_t)cost.disk)) == 0 &&
        (!estimated ||
         json_object_set_new(object, "memory_bytes", json_integer((json_int_t)cost.memory)) == 0))
        return object;
    json_decref(object);
    return NULL;
}

static int print_json(const generation *run, solve_cost total)
{
    bool estimates = run->request->dry_run;
    json_t *boards = json_array();
    for (size_t number = 0; number < run->plan.count; number++) {
        board_row row = row_at(run, number);
        json_t *entry = json_pack("{si si ss}", "files", row.board.files, "ranks", row.board.ranks,
                                  "result", result_name(run, row.result));
        if (json_array_append_new(boards, with_cost(entry, row.cost, estimates)) != 0) {
            json_decref(boards);
            return cli_no_memory();
        }
    }
    return cli_print_json(with_cost(json_pack("{so}", "boards", boards), total, estimates));
}

/* A long list is cut short, unless it is of boards that the user must look into. */
static void print_boards(const generation *run, table_result result)
{
    size_t count = count_results(run, result), shown = 0;
    size_t most = result == TABLE_FAILED || result == TABLE_REPLACED ? count : LISTED_BOARDS;
    if (!count)
        return;
    printf("%s:", RESULT_NAMES[result]);
    for (size_t number = 0; number < run->plan.count && shown < most; number++) {
        board_row row = row_at(run, number);
        if (row.result == result && ++shown)
            printf(" %dx%d", row.board.files, row.board.ranks);
    }
    if (shown < count)
        printf(" and %zu more", count - shown);
    putchar('\n');
}

static void print_text(const generation *run, solve_cost total)
{
    static const table_result listed[] = {TABLE_MADE, TABLE_REPLACED, TABLE_KEPT, TABLE_FAILED};
    for (size_t i = 0; i < sizeof listed / sizeof *listed; i++)
        print_boards(run, listed[i]);
    printf("%zu made, %zu kept, %zu failed",
           count_results(run, TABLE_MADE) + count_results(run, TABLE_REPLACED),
           count_results(run, TABLE_KEPT), count_results(run, TABLE_FAILED));
    if (run->settled < run->plan.count)
        printf(", %zu unfinished", run->plan.count - run->settled);
    if (total.disk)
        printf("; %s written to %s in %s", cli_size_words((double)total.disk).text,
               run->folder.path, cli_duration_words(total.seconds).text);
    putchar('\n');
}

static void print_estimates_text(const generation *run, solve_cost total)
{
    static const char line[] = "%-12s %-8s %10s %11s %11s\n";
    printf(line, "board", "plan", "time", "memory", "disk");
    for (size_t number = 0; number < run->plan.count; number++) {
        board_row row = row_at(run, number);
        char board[32];
        snprintf(board, sizeof board, "%dx%d", row.board.files, row.board.ranks);
        if (row.result == TABLE_KEPT)
            printf("%-12s %s\n", board, PLAN_NAMES[row.result]);
        else
            printf(line, board, PLAN_NAMES[row.result], cli_duration_words(row.cost.seconds).text,
                   cli_size_words((double)row.cost.memory).text,
                   cli_size_words((double)row.cost.disk).text);
    }
    size_t refused = count_results(run, TABLE_FAILED), kept = count_results(run, TABLE_KEPT);
    printf("\n%zu to make, %zu to keep", run->plan.count - refused - kept, kept);
    if (refused)
        printf(", %zu past the memory limit of %s", refused,
               cli_size_words((double)run->plan.limits.memory).text);
    putchar('\n');
    if (total.disk)
        printf("Estimated: %s of time, %s of memory, %s of disk\n",
               cli_duration_words(total.seconds).text, cli_size_words((double)total.memory).text,
               cli_size_words((double)total.disk).text);
}

static int print(const generation *run, solve_cost total)
{
    if (run->request->format.chosen == FORMAT_JSON)
        return print_json(run, total);
    if (run->request->format.chosen == FORMAT_TSV)
        print_tsv(run);
    else if (run->request->dry_run)
        print_estimates_text(run, total);
    else
        print_text(run, total);
    return EXIT_DONE;
}

int summary_print(const generation *run)
{
    solve_cost total = {.seconds = cli_now() - run->started};
    for (size_t task = 0; task < run->plan.count; task++)
        total.disk += run->reports[task].bytes;
    return print(run, total);
}

/* Ranks that take whole boards finish together, unless one board outlasts all the rest. */
static solve_cost forecast_dealt(const generation *run, int ranks)
{
    solve_cost total = {0};
    double longest = 0;
    for (size_t number = 0; number < run->plan.count; number++) {
        board_row row = row_at(run, number);
        if (row.result == TABLE_FAILED)
            continue;
        longest = row.cost.seconds > longest ? row.cost.seconds : longest;
        total.seconds += row.cost.seconds / ranks;
        total.memory = row.cost.memory > total.memory ? row.cost.memory : total.memory;
        total.disk += row.cost.disk;
    }
    total.seconds = longest > total.seconds ? longest : total.seconds;
    return total;
}

int summary_print_estimates(const generation *run, int ranks)
{
    bool dealt = ranks > run->plan.parts;
    return print(run, dealt ? forecast_dealt(run, ranks) : batch_forecast(&run->plan));
}

#include "batch/summary.h"

#include "batch/stop.h"
#include "cli/report.h"

#include <stdio.h>
#include <string.h>

enum {
    LISTED_TABLES = 10
};

static const char *const RESULT_NAMES[] = {
    [TASK_UNFINISHED] = "unfinished", [TASK_BUSY] = "unfinished", [TASK_MADE] = "made",
    [TASK_REPLACED] = "replaced",     [TASK_KEPT] = "kept",       [TASK_FAILED] = "failed"};
static const char *const PLAN_NAMES[] = {[TASK_MADE] = "make",
                                         [TASK_REPLACED] = "replace",
                                         [TASK_KEPT] = "keep",
                                         [TASK_FAILED] = "refuse"};

typedef struct table_row {
    size_t task;
    task_result result; /* in a dry run, what it would be */
    mntb_cost cost;     /* measured, without the memory; or in a dry run estimated */
} table_row;

typedef struct summary {
    const batch *batch;
    const batch_plan *plan;
    const bool *verified; /* or NULL */
    const cli_rules *rules;
    bool estimates;
    bool will_verify; /* the estimates include that */
    table_row *rows;  /* board by board, the smaller endings first */
    size_t count;
    mntb_cost total;
} summary;

static table_row row_of(const summary *self, size_t task)
{
    task_report report = self->plan->tasks[task].report;
    table_row row = {task, report.result, {report.seconds, .disk = report.bytes}};
    if (self->estimates && report.result == TASK_UNFINISHED)
        row.result = report.damaged ? TASK_REPLACED : TASK_MADE;
    if (row.result == TASK_KEPT)
        row.cost = (mntb_cost){0};
    else if (self->estimates)
        row.cost = schedule_cost_alone(self->plan, task, self->batch->request.checkpoint_seconds);
    if (self->will_verify && row.result != TASK_FAILED)
        row.cost.seconds += schedule_verifying_seconds(self->plan, task);
    return row;
}

static void list_rows(summary *self)
{
    const batch_plan *plan = self->plan;
    for (size_t task = 0; task < plan->count; task++)
        if (plan->tasks[task].report.result != TASK_NEEDLESS)
            self->rows[self->count++] = row_of(self, task);
}

static const char *result_name(const summary *self, const table_row *row)
{
    return (self->estimates ? PLAN_NAMES : RESULT_NAMES)[row->result];
}

static size_t count_results(const summary *self, task_result result)
{
    size_t count = 0;
    for (size_t i = 0; i < self->count; i++)
        count += self->rows[i].result == result;
    return count;
}

static void put_cost(const summary *self, cli_rows *rows, mntb_cost cost)
{
    cli_put_real(rows, "seconds", cost.seconds);
    cli_put_number(rows, "disk_bytes", (int64_t)cost.disk);
    if (self->estimates)
        cli_put_number(rows, "memory_bytes", (int64_t)cost.memory);
}

static int print_rows(const summary *self, cli_rows rows)
{
    for (const table_row *row = self->rows; row < self->rows + self->count; row++) {
        const mntb_ending *ending = &self->plan->tasks[row->task].ending;
        table_files files;
        bool has_file = self->batch->request.goal == BATCH_FILES;
        if (has_file)
            folder_name_files(&self->batch->folder, ending, &files);
        cli_put_board(&rows, ending->board);
        cli_put_text(&rows, "result", result_name(self, row));
        put_cost(self, &rows, row->cost);
        cli_put_text(&rows, "material",
                     mntb_spell_material(ending->material, ending->variant).text);
        cli_put_text(&rows, "file", has_file ? strrchr(files.table.text, '/') + 1 : NULL);
        if (self->verified)
            cli_put_flag(&rows, "verified", self->verified[row->task]);
        cli_put_text(&rows, "metric", mntb_is_dtz(ending) ? "dtz" : "dtm");
        cli_put_rule(&rows, ending->rule);
        cli_put_variant(&rows, self->rules, ending->variant);
        cli_end_row(&rows);
    }
    return cli_finish_rows(&rows);
}

static int print_tsv(const summary *self)
{
    char columns[128];
    snprintf(
        columns, sizeof columns,
        "files ranks result seconds disk_bytes%s material file%s metric rule " CLI_VARIANT_COLUMNS,
        self->estimates ? " memory_bytes" : "", self->verified ? " verified" : "");
    return print_rows(self, cli_start_rows(FORMAT_TSV, columns));
}

static int print_json(const summary *self)
{
    cli_rows object = cli_start_object(FORMAT_JSON, "");
    print_rows(self, cli_start_member(&object, "boards"));
    put_cost(self, &object, self->total);
    cli_end_row(&object);
    return cli_finish_rows(&object);
}

/* A long list is cut short, unless it is of tables that the user must look into. */
static void print_names(const summary *self, task_result result)
{
    size_t count = count_results(self, result), shown = 0;
    size_t most = result == TASK_FAILED || result == TASK_REPLACED ? count : LISTED_TABLES;
    if (!count)
        return;
    printf("%s:", RESULT_NAMES[result]);
    for (size_t i = 0; i < self->count && shown < most; i++)
        if (self->rows[i].result == result && ++shown)
            printf(" %s", plan_task_name(self->plan, self->rows[i].task).text);
    if (shown < count)
        printf(" and %zu more", count - shown);
    putchar('\n');
}

static void print_text(const summary *self)
{
    static const task_result listed[] = {TASK_MADE, TASK_REPLACED, TASK_KEPT, TASK_FAILED};
    for (size_t i = 0; i < sizeof listed / sizeof *listed; i++)
        print_names(self, listed[i]);
    printf("%zu made, %zu kept, %zu failed",
           count_results(self, TASK_MADE) + count_results(self, TASK_REPLACED),
           count_results(self, TASK_KEPT), count_results(self, TASK_FAILED));
    size_t verified = 0;
    for (size_t i = 0; self->verified && i < self->count; i++)
        verified += self->verified[self->rows[i].task];
    if (self->verified)
        printf(", %zu verified", verified);
    if (self->batch->settled < self->batch->total)
        printf(", %zu unfinished", self->batch->total - self->batch->settled);
    if (self->total.disk)
        printf("; %s written to %s in %s", cli_size_words((double)self->total.disk).text,
               self->batch->folder.path, cli_duration_words(self->total.seconds).text);
    putchar('\n');
}

static void print_totals(const summary *self)
{
    if (self->total.seconds)
        printf("Estimated: %s of time, %s of memory, %s of disk\n",
               cli_duration_words(self->total.seconds).text,
               cli_size_words((double)self->total.memory).text,
               cli_size_words((double)self->total.disk).text);
    size_t refused = count_results(self, TASK_FAILED), kept = count_results(self, TASK_KEPT);
    printf("%zu to make, %zu to keep", self->count - refused - kept, kept);
    size_t blocked = 0;
    for (size_t task = 0; task < self->plan->count; task++)
        blocked += self->plan->tasks[task].report.blocked;
    if (blocked)
        printf(", %zu refused, of which %zu for a file that is in the way", refused, blocked);
    else if (refused)
        printf(", %zu past the memory limit of %s", refused,
               cli_size_words((double)self->plan->limits.memory).text);
    putchar('\n');
}

static int costliest_first(const void *left, const void *right)
{
    const table_row *a = left, *b = right;
    if (a->cost.seconds != b->cost.seconds)
        return a->cost.seconds > b->cost.seconds ? -1 : 1;
    return a->task < b->task ? -1 : 1;
}

static void print_estimates_text(summary *self)
{
    static const char line[] = "%-*s %-8s %10s %11s %11s\n";
    print_totals(self);
    size_t listed = self->count < LISTED_TABLES ? self->count : LISTED_TABLES;
    qsort(self->rows, self->count, sizeof *self->rows, costliest_first);
    int width = 0;
    for (size_t i = 0; i < listed; i++) {
        int length = (int)strlen(plan_task_name(self->plan, self->rows[i].task).text);
        width = length > width ? length : width;
    }
    if (listed)
        printf("\n%-*s %-8s %10s %11s %11s\n", width, "table", "plan", "time", "memory", "disk");
    for (const table_row *row = self->rows; row < self->rows + listed; row++) {
        mntb_ending_name name = plan_task_name(self->plan, row->task);
        if (row->result == TASK_KEPT)
            printf("%-*s %s\n", width, name.text, result_name(self, row));
        else
            printf(line, width, name.text, result_name(self, row),
                   cli_duration_words(row->cost.seconds).text,
                   cli_size_words((double)row->cost.memory).text,
                   cli_size_words((double)row->cost.disk).text);
    }
    if (listed < self->count)
        printf("and %zu that cost less; --format tsv lists them all\n", self->count - listed);
}

static int print(summary self, cli_format format)
{
    self.plan = &self.batch->plan;
    if (!(self.rows = calloc(self.plan->count + 1, sizeof *self.rows)))
        return cli_no_memory();
    list_rows(&self);
    int code = EXIT_DONE;
    if (format == FORMAT_JSON)
        code = print_json(&self);
    else if (format == FORMAT_TSV)
        code = print_tsv(&self);
    else if (self.estimates)
        print_estimates_text(&self);
    else
        print_text(&self);
    free(self.rows);
    return code;
}

static int print_results(const generation *run)
{
    summary self = {.batch = &run->batch,
                    .verified = run->verified,
                    .rules = &run->request.tables.rules,
                    .total.seconds = cli_now() - run->started};
    for (size_t task = 0; task < run->batch.plan.count; task++)
        self.total.disk += run->batch.plan.tasks[task].report.bytes;
    return print(self, run->request.format.chosen);
}

int summary_print_estimates(batch *work, const cli_rules *rules, cli_format format, int ranks,
                            bool verify)
{
    batch_plan *plan = &work->plan;
    mntb_cost total =
        schedule_forecast(plan, ranks / plan->parts, work->request.checkpoint_seconds);
    for (size_t task = 0; verify && task < plan->count; task++)
        if (task_is_open(&plan->tasks[task]) || task_has_table(&plan->tasks[task]))
            total.seconds += schedule_verifying_seconds(plan, task);
    return print((summary){.batch = work,
                           .rules = rules,
                           .estimates = true,
                           .will_verify = verify,
                           .total = total},
                 format);
}

int summary_conclude(generation *self, int ranks)
{
    cli_progress_clear(&self->bar);
    const generate_request *request = &self->request;
    if (request->batch.dry_run && stop_signal())
        return EXIT_ENVIRONMENT;
    if (request->batch.dry_run)
        return summary_print_estimates(&self->batch, &request->tables.rules, request->format.chosen,
                                       ranks, request->verify);
    mntb_status status = batch_finish(&self->batch, NULL);
    int code = print_results(self);
    if (status == MNTB_INTERRUPTED) {
        fflush(stdout);
        cli_note("stopped. Run the same command again to go on: it keeps the finished tables, and "
                 "resumes from any checkpoint");
    }
    if (self->verdict == EXIT_REFUTED)
        cli_note("a table is wrong, and has been left as it is; --force makes it again");
    return self->verdict != EXIT_DONE ? self->verdict : status == MNTB_OK ? code : EXIT_ENVIRONMENT;
}

#include "batch/summary.h"

#include "cli/json.h"
#include "cli/report.h"

#include <inttypes.h>
#include <stdio.h>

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
    bool estimates, materials;
    table_row *rows; /* the smaller endings first, and then from the cheapest to the costliest */
    size_t count;
    mntb_cost total;
} summary;

static table_row row_of(const summary *self, size_t task)
{
    task_report report = self->plan->tasks[task].report;
    table_row row = {task, report.result, {report.seconds, 0, report.bytes}};
    if (self->estimates && report.result == TASK_UNFINISHED)
        row.result = report.damaged ? TASK_REPLACED : TASK_MADE;
    if (row.result == TASK_KEPT)
        row.cost = (mntb_cost){0};
    else if (self->estimates)
        row.cost = schedule_cost_alone(self->plan, task);
    return row;
}

static void list_rows(summary *self)
{
    const batch_plan *plan = self->plan;
    for (size_t first = 0, end; first < plan->count; first = end) {
        end = plan_end_of_tier(plan, first);
        for (size_t place = end; place-- > first;)
            if (plan->tasks[plan->order[place]].report.result != TASK_NEEDLESS)
                self->rows[self->count++] = row_of(self, plan->order[place]);
    }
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

static void print_tsv(const summary *self)
{
    printf("files\tranks\tresult\tseconds\tdisk_bytes%s%s%s\n",
           self->estimates ? "\tmemory_bytes" : "", self->materials ? "\tmaterial\tfile" : "",
           self->verified ? "\tverified" : "");
    for (const table_row *row = self->rows; row < self->rows + self->count; row++) {
        const mntb_ending *ending = &self->plan->tasks[row->task].ending;
        printf("%d\t%d\t%s\t%.6f\t%" PRIu64, ending->board.files, ending->board.ranks,
               result_name(self, row), row->cost.seconds, row->cost.disk);
        if (self->estimates)
            printf("\t%" PRIu64, row->cost.memory);
        if (self->materials)
            printf("\t%s\t%s", mntb_spell_material(ending->material, ending->variant).text,
                   mntb_table_file_name(ending).text);
        if (self->verified)
            printf("\t%s", self->verified[row->task] ? "yes" : "no");
        putchar('\n');
    }
}

/* Takes over both objects, and like Jansson returns NULL if memory runs out. */
static json_t *merge(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *with_cost(const summary *self, json_t *object, mntb_cost cost)
{
    object = merge(
        object, json_pack("{sf sI}", "seconds", cost.seconds, "disk_bytes", (json_int_t)cost.disk));
    return self->estimates
               ? merge(object, json_pack("{sI}", "memory_bytes", (json_int_t)cost.memory))
               : object;
}

static json_t *json_row(const summary *self, const table_row *row)
{
    const mntb_ending *ending = &self->plan->tasks[row->task].ending;
    json_t *object = json_pack("{si si ss}", "files", ending->board.files, "ranks",
                               ending->board.ranks, "result", result_name(self, row));
    object = with_cost(self, object, row->cost);
    if (self->verified)
        object = merge(object, json_pack("{sb}", "verified", self->verified[row->task]));
    if (!self->materials)
        return object;
    return merge(object, json_pack("{ss ss}", "material",
                                   mntb_spell_material(ending->material, ending->variant).text,
                                   "file", mntb_table_file_name(ending).text));
}

static int print_json(const summary *self)
{
    json_t *boards = json_array();
    for (size_t i = 0; i < self->count; i++)
        boards = cli_json_append(boards, json_row(self, &self->rows[i]));
    return cli_print_json(with_cost(self, json_pack("{so}", "boards", boards), self->total));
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
    if (self->total.disk)
        printf("Estimated: %s of time, %s of memory, %s of disk\n",
               cli_duration_words(self->total.seconds).text,
               cli_size_words((double)self->total.memory).text,
               cli_size_words((double)self->total.disk).text);
    size_t refused = count_results(self, TASK_FAILED), kept = count_results(self, TASK_KEPT);
    printf("%zu to make, %zu to keep", self->count - refused - kept, kept);
    if (refused)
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
    int width = self->plan->krk_alone ? 12 : 24;
    qsort(self->rows, self->count, sizeof *self->rows, costliest_first);
    if (listed)
        printf("\n%-*s %-8s %10s %11s %11s\n", width, self->plan->krk_alone ? "board" : "table",
               "plan", "time", "memory", "disk");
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

static int print(const generation *run, mntb_cost total)
{
    summary self = {.batch = &run->batch,
                    .plan = &run->batch.plan,
                    .verified = run->verified,
                    .estimates = run->request.batch.dry_run,
                    .materials = choice_names_material(&run->request.tables),
                    .rows = calloc(run->batch.plan.count + 1, sizeof *self.rows),
                    .total = total};
    if (!self.rows)
        return cli_no_memory();
    list_rows(&self);
    int code = EXIT_DONE;
    if (run->request.format.chosen == FORMAT_JSON)
        code = print_json(&self);
    else if (run->request.format.chosen == FORMAT_TSV)
        print_tsv(&self);
    else if (self.estimates)
        print_estimates_text(&self);
    else
        print_text(&self);
    free(self.rows);
    return code;
}

int summary_print(const generation *run)
{
    mntb_cost total = {.seconds = cli_now() - run->started};
    for (size_t task = 0; task < run->batch.plan.count; task++)
        total.disk += run->batch.plan.tasks[task].report.bytes;
    return print(run, total);
}

int summary_print_estimates(const generation *run, int ranks)
{
    const batch_plan *plan = &run->batch.plan;
    return print(run, ranks > plan->parts ? schedule_forecast_dealt(plan, ranks)
                                          : schedule_forecast(plan));
}

#include "bench/measure.h"

#include "base/error.h"
#include "base/random.h"
#include "plain/krk.h"
#include "probe/table_id.h"
#include "solve/kernel_choice.h"
#include "solve/solve.h"
#include "verify/verify.h"

#include <math.h>
#include <mntb/generate.h>

enum {
    POSITIONS = 4096,
    MAX_TRIES = 1000 * POSITIONS,
    PROBE_ROUNDS = 100
};
static const double MAX_VERIFIED_PLACEMENTS = 600.0 * 600 * 600;

typedef struct bench {
    const bench_plan *plan;
    cli_progress *progress;
    double fraction;
    mntb_buffer *results;
    mntb_error *error;
    mntb_status status;

    /* What the current trial works on. */
    bench_result subject;
    mntb_buffer table;
    mntb_tablebase *tablebase;
    mntb_position *positions;
    double plain_ms;
} bench;

/* Gives one sample, or sets the status. */
typedef double (*trial)(bench *self);

static int compare_samples(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void repeat(bench *self, trial run, int runs, const char *measure, const char *unit)
{
    double samples[BENCH_MAX_RUNS];
    bench_result result = self->subject;
    for (int i = 0; i < runs && self->status == MNTB_OK; i++) {
        cli_progress_show(self->progress, self->fraction, "%s %s", measure,
                          mntb_name_of_ending(&result.ending).text);
        samples[i] = run(self);
    }
    if (self->status != MNTB_OK)
        return;
    qsort(samples, (size_t)runs, sizeof *samples, compare_samples);
    result.measure = measure;
    result.unit = unit;
    result.runs = runs;
    result.median = (samples[runs / 2] + samples[(runs - 1) / 2]) / 2;
    result.least = samples[0];
    result.most = samples[runs - 1];
    mntb_buffer_append(self->results, &result, sizeof result);
    if (self->results->failed)
        self->status = mntb_no_memory(self->error, "the results");
}

static mntb_solve_options options_of(const bench *self)
{
    return (mntb_solve_options){.threads = self->subject.threads,
                                .kernel = self->subject.kernel,
                                .smaller = self->tablebase};
}

static double generate_ms(bench *self)
{
    mntb_solve_options options = options_of(self);
    self->table.size = 0;
    double start = cli_now();
    self->status = mntb_solve_table(&self->subject.ending, &options, &self->table, self->error);
    return 1e3 * (cli_now() - start);
}

static double longest_ms(bench *self)
{
    mntb_solve_options options = options_of(self);
    mntb_longest_win wins[2];
    double start = cli_now();
    self->status = mntb_solve_longest(&self->subject.ending, &options, wins, self->error);
    return 1e3 * (cli_now() - start);
}

static double plain_ms(bench *self)
{
    plain_table table = {0};
    double start = cli_now();
    self->status = plain_solve(self->subject.ending.board, &table, self->error);
    double elapsed = cli_now() - start;
    plain_free(&table);
    return 1e3 * elapsed;
}

static double gain_over_plain(bench *self)
{
    return self->plain_ms / longest_ms(self);
}

static double table_bytes(bench *self)
{
    return (double)self->table.size;
}

static double bytes_a_position(bench *self)
{
    const mntb_statistics *counts;
    mntb_table_id id = mntb_id_of_ending(&self->subject.ending);
    self->status = mntb_get_table_statistics(self->tablebase, &id, &counts, self->error);
    if (self->status != MNTB_OK)
        return 0;
    uint64_t legal = counts->legal[MNTB_WHITE] + counts->legal[MNTB_BLACK];
    return table_bytes(self) / (double)(legal ? legal : 1);
}

/* On the clock, for each probe of all the threads that were granted. */
static double probe_seconds(bench *self)
{
    int64_t probes = 0, failures = 0;
    double start = cli_now();
#pragma omp parallel num_threads(self->subject.threads) reduction(+ : probes, failures)
    for (; probes < (int64_t)PROBE_ROUNDS * POSITIONS; probes++) {
        mntb_value value;
        failures += mntb_probe(self->tablebase, &self->positions[probes & (POSITIONS - 1)], &value,
                               NULL) != MNTB_OK;
    }
    if (failures)
        self->status = mntb_no_memory(self->error, "probing");
    return (cli_now() - start) / (double)probes;
}

static double probe_ns(bench *self)
{
    return 1e9 * probe_seconds(self);
}

static double million_probes_a_second(bench *self)
{
    return 1e-6 / probe_seconds(self);
}

static double verify_ms(bench *self)
{
    verify_options options = {.threads = self->subject.threads};
    verify_report report;
    mntb_ending stored = mntb_stored_ending(&self->subject.ending, NULL);
    mntb_table_id id = mntb_id_of_ending(&stored);
    double start = cli_now();
    self->status = verify_ending(self->tablebase, &id, &options, &report, self->error);
    return 1e3 * (cli_now() - start);
}

static mntb_position random_position(const mntb_ending *ending, int side_to_move, uint64_t *seed)
{
    mntb_position position = {.board = ending->board,
                              .side_to_move = (uint8_t)side_to_move,
                              .piece_count = ending->material.men};
    mntb_set_variant(&position, ending->variant);
    for (int man = 0; man < position.piece_count; man++)
        position.pieces[man] = (mntb_piece){
            mntb_square_of(ending->board, mntb_random_below(seed, mntb_area(ending->board))),
            (uint8_t)mntb_colour_of_man(ending->material, man), ending->material.kinds[man]};
    return position;
}

/* The same legal positions on every run, with either side to move. */
static void choose_positions(bench *self)
{
    uint64_t seed = 1;
    for (int count = 0, tries = 0; count < POSITIONS && self->status == MNTB_OK; tries++) {
        mntb_value value;
        self->positions[count] = random_position(&self->subject.ending, tries % 2, &seed);
        mntb_status status =
            mntb_probe(self->tablebase, &self->positions[count], &value, self->error);
        count += status == MNTB_OK;
        if (status != MNTB_ILLEGAL_POSITION || tries == MAX_TRIES)
            self->status = status;
    }
}

static void measure_table(bench *self, const mntb_ending *ending)
{
    int runs = self->plan->runs;
    if (self->status == MNTB_OK)
        self->status = mntb_add_table_memory(self->tablebase, self->table.bytes, self->table.size,
                                             NULL, self->error);
    self->subject = (bench_result){.ending = *ending};
    repeat(self, table_bytes, 1, "file size", "bytes");
    repeat(self, bytes_a_position, 1, "file size a position", "bytes");

    choose_positions(self);
    self->subject.threads = 1;
    if (self->status == MNTB_OK)
        probe_seconds(self); /* fills the cache */
    repeat(self, probe_ns, runs, "warm probe", "ns");
    self->subject.threads = self->plan->threads;
    repeat(self, million_probes_a_second, runs, "probe throughput", "million/s");
    if (pow(mntb_area(ending->board), ending->material.men) <= MAX_VERIFIED_PLACEMENTS)
        repeat(self, verify_ms, runs < 3 ? runs : 3, "verify", "ms");
}

static void measure_generation(bench *self, const mntb_ending *ending)
{
    for (int number = 0; mntb_kernel_at(number); number++) {
        self->subject =
            (bench_result){.ending = *ending, .kernel = mntb_kernel_at(number), .threads = 1};
        repeat(self, longest_ms, self->plan->runs, "longest", "ms");
        repeat(self, generate_ms, self->plan->runs, "generate", "ms");
        int most = mntb_solve_threads(ending, self->plan->threads);
        while (number == 0 && self->subject.threads < most) {
            self->subject.threads =
                2 * self->subject.threads < most ? 2 * self->subject.threads : most;
            repeat(self, generate_ms, self->plan->runs, "generate", "ms");
        }
    }
}

/* They are solved beforehand, and are no part of any time. */
static void solve_smaller_endings(bench *self, const mntb_ending *ending)
{
    mntb_ending smaller[MNTB_MAX_SMALLER_ENDINGS];
    mntb_generate_options options = {.threads = self->plan->threads,
                                     .metric = MNTB_DTM,
                                     .progress = cli_progress_callback(self->progress)};
    for (int i = mntb_smaller_endings(ending, smaller); i-- > 0 && self->status == MNTB_OK;) {
        mntb_table_id id = mntb_id_of_ending(&smaller[i]);
        self->status = mntb_generate(self->tablebase, &id, &options, self->error);
    }
}

static void measure_ending(bench *self, const mntb_ending *ending)
{
    self->status = mntb_open(NULL, &self->tablebase, self->error);
    solve_smaller_endings(self, ending);
    measure_generation(self, ending);
    measure_table(self, ending);
    mntb_close(self->tablebase);
    self->tablebase = NULL;
}

static const bench_result *latest(const bench *self)
{
    return (const bench_result *)(self->results->bytes + self->results->size) - 1;
}

static void measure_plain(bench *self)
{
    self->subject =
        (bench_result){.ending = mntb_krk_ending(self->plan->plain_board), .threads = 1};
    repeat(self, plain_ms, 1, "plain solver", "ms");
    if (self->status == MNTB_OK)
        self->plain_ms = latest(self)->median;
    for (int number = 0; mntb_kernel_at(number); number++) {
        self->subject.kernel = mntb_kernel_at(number);
        repeat(self, gain_over_plain, self->plan->runs, "longest against plain", "times");
    }
}

mntb_status bench_measure(const bench_plan *plan, cli_progress *progress, mntb_buffer *results,
                          mntb_error *error)
{
    bench self = {.plan = plan, .progress = progress, .results = results, .error = error};
    if (!(self.positions = calloc(POSITIONS, sizeof *self.positions)))
        return mntb_no_memory(error, "the positions");
    const ending_list *list = &plan->endings;
    bool has_krk = false;
    for (size_t i = 0; i < list->count; i++)
        has_krk |= mntb_is_krk(&list->endings[i]);
    if (has_krk)
        measure_plain(&self);
    for (size_t i = 0; i < list->count && self.status == MNTB_OK; i++) {
        self.fraction = (double)(i + 1) / (double)(list->count + 1);
        measure_ending(&self, &list->endings[i]);
    }
    free(self.positions);
    mntb_buffer_free(&self.table);
    return self.status;
}

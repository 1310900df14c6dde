#include "bench/measure.h"

#include "base/error.h"
#include "plain/plain.h"
#include "retrograde/krk/kernel.h"
#include "retrograde/krk/solve.h"
#include "verify/verify.h"

enum {
    POSITIONS = 4096,
    PROBE_ROUNDS = 100,
    MAX_VERIFIED_SQUARES = 600
};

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
        cli_progress_show(self->progress, self->fraction, "%s %dx%d", measure, result.board.files,
                          result.board.ranks);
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

static solve_options options_of(const bench *self)
{
    return (solve_options){.threads = self->subject.threads, .kernel = self->subject.kernel};
}

static double generate_ms(bench *self)
{
    solve_options options = options_of(self);
    self->table.size = 0;
    double start = cli_now();
    self->status = solve_make_table(self->subject.board, &options, &self->table, self->error);
    return 1e3 * (cli_now() - start);
}

static double longest_ms(bench *self)
{
    solve_options options = options_of(self);
    solve_longest longest;
    double start = cli_now();
    self->status = solve_find_longest(self->subject.board, &options, &longest, self->error);
    return 1e3 * (cli_now() - start);
}

static double plain_ms(bench *self)
{
    plain_table table = {0};
    double start = cli_now();
    self->status = plain_solve(self->subject.board, &table, self->error);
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
    self->status =
        mntb_get_statistics(self->tablebase, "KRvK", self->subject.board, &counts, self->error);
    if (self->status != MNTB_OK)
        return 0;
    uint64_t legal = counts->legal[MNTB_WHITE] + counts->legal[MNTB_BLACK];
    return table_bytes(self) / (double)(legal ? legal : 1);
}

static double probe_seconds(bench *self)
{
    int failures = 0;
    double start = cli_now();
#pragma omp parallel num_threads(self->subject.threads) reduction(+ : failures)
    for (int i = 0; i < PROBE_ROUNDS * POSITIONS; i++) {
        mntb_value value;
        failures +=
            mntb_probe(self->tablebase, &self->positions[i % POSITIONS], &value, NULL) != MNTB_OK;
    }
    if (failures)
        self->status = mntb_no_memory(self->error, "probing");
    return (cli_now() - start) / (PROBE_ROUNDS * POSITIONS);
}

static double probe_ns(bench *self)
{
    return 1e9 * probe_seconds(self);
}

static double million_probes_a_second(bench *self)
{
    return 1e-6 * self->subject.threads / probe_seconds(self);
}

static double verify_ms(bench *self)
{
    verify_options options = {.threads = self->subject.threads};
    verify_report report;
    double start = cli_now();
    self->status =
        verify_table(self->tablebase, self->subject.board, &options, &report, self->error);
    return 1e3 * (cli_now() - start);
}

static mntb_square random_square(mntb_board board, uint64_t *state)
{
    *state = *state * 6364136223846793005 + 1442695040888963407;
    return mntb_square_of(board, (int32_t)((*state >> 33) % (uint64_t)mntb_area(board)));
}

/* The same legal positions on every run, with each side to move in turn. */
static void choose_positions(mntb_board board, mntb_position *positions)
{
    uint64_t state = 1;
    for (int count = 0; count < POSITIONS;) {
        mntb_krk krk;
        krk.white_king = random_square(board, &state);
        krk.rook = random_square(board, &state);
        krk.black_king = random_square(board, &state);
        if (mntb_krk_is_legal(krk, count % 2)) {
            positions[count] = mntb_krk_position(board, krk, count % 2);
            count++;
        }
    }
}

static void measure_table(bench *self, mntb_board board)
{
    int runs = self->plan->runs;
    if (self->status == MNTB_OK)
        self->status = mntb_open(NULL, &self->tablebase, self->error);
    if (self->status == MNTB_OK)
        self->status = mntb_add_memory(self->tablebase, self->table.bytes, self->table.size, NULL,
                                       self->error);
    self->subject = (bench_result){.board = board};
    repeat(self, table_bytes, 1, "file size", "bytes");
    repeat(self, bytes_a_position, 1, "file size a position", "bytes");

    choose_positions(board, self->positions);
    self->subject.threads = 1;
    if (self->status == MNTB_OK)
        probe_seconds(self); /* fills the cache */
    repeat(self, probe_ns, runs, "warm probe", "ns");
    self->subject.threads = self->plan->threads;
    repeat(self, million_probes_a_second, runs, "probe throughput", "million/s");
    if (mntb_area(board) <= MAX_VERIFIED_SQUARES)
        repeat(self, verify_ms, runs < 3 ? runs : 3, "verify", "ms");
    mntb_close(self->tablebase);
    self->tablebase = NULL;
}

static void measure_generation(bench *self, mntb_board board)
{
    for (int number = 0; solve_kernel_at(number); number++) {
        self->subject =
            (bench_result){.board = board, .kernel = solve_kernel_at(number)->name, .threads = 1};
        repeat(self, longest_ms, self->plan->runs, "longest", "ms");
        repeat(self, generate_ms, self->plan->runs, "generate", "ms");
        int most = solve_thread_count(board, self->plan->threads);
        while (number == 0 && self->subject.threads < most) {
            self->subject.threads =
                2 * self->subject.threads < most ? 2 * self->subject.threads : most;
            repeat(self, generate_ms, self->plan->runs, "generate", "ms");
        }
    }
}

static const bench_result *latest(const bench *self)
{
    return (const bench_result *)(self->results->bytes + self->results->size) - 1;
}

static void measure_plain(bench *self)
{
    self->subject = (bench_result){.board = self->plan->plain_board, .threads = 1};
    repeat(self, plain_ms, 1, "plain solver", "ms");
    if (self->status == MNTB_OK)
        self->plain_ms = latest(self)->median;
    for (int number = 0; solve_kernel_at(number); number++) {
        self->subject.kernel = solve_kernel_at(number)->name;
        repeat(self, gain_over_plain, self->plan->runs, "longest against plain", "times");
    }
}

mntb_status bench_measure(const bench_plan *plan, cli_progress *progress, mntb_buffer *results,
                          mntb_error *error)
{
    bench self = {.plan = plan, .progress = progress, .results = results, .error = error};
    if (!(self.positions = calloc(POSITIONS, sizeof *self.positions)))
        return mntb_no_memory(error, "the positions");
    measure_plain(&self);
    for (size_t i = 0; i < plan->board_count; i++) {
        self.fraction = (double)(i + 1) / (double)(plan->board_count + 1);
        measure_generation(&self, plan->boards[i]);
        measure_table(&self, plan->boards[i]);
    }
    free(self.positions);
    mntb_buffer_free(&self.table);
    return self.status;
}

/* Times libmntb.so's probes of KRvK: on 8x8 beside Gaviota's, and on a large board from cold to
 * warm, or with a small cache. */
#include "gaviota/adapter.h"
#include "support/random_krk.h"
#include "timing.h"

#include <string.h>

enum {
    POSITIONS = 1 << 18,
    COLD_POSITIONS = 25,
    BATCH = 400,
    SLICES = 4000
};

struct trial {
    const char *folder;
    mntb_tablebase *tablebase;
    mntb_board board;
    int side_to_move;
    mntb_krk positions[POSITIONS];
    mntb_piece shuffled[POSITIONS][3];
    gaviota_position converted[POSITIONS];
    int32_t slice[MNTB_MAX_SQUARES];
    int next_batch;
    int64_t sum; /* of the distances found */
};

/* Filling in the position is part of the time, as it is for an engine. */
static void probe_range(trial *self, int first, int end)
{
    mntb_position position = mntb_krk_position(self->board, (mntb_krk){0}, self->side_to_move);
    mntb_error error;
    for (int i = first; i < end; i++) {
        memcpy(position.pieces, self->shuffled[i], sizeof self->shuffled[i]);
        mntb_value value;
        require(mntb_probe(self->tablebase, &position, &value, &error), &error);
        self->sum += value.plies;
    }
}

static double time_warm(trial *self)
{
    double start = nanoseconds();
    probe_range(self, 0, POSITIONS);
    return (nanoseconds() - start) / POSITIONS;
}

/* Each batch has positions of its own, which the cache has not been told of. */
static double time_batch(trial *self)
{
    int first = self->next_batch++ % (POSITIONS / BATCH) * BATCH;
    double start = nanoseconds();
    probe_range(self, first, first + BATCH);
    return (nanoseconds() - start) / BATCH;
}

static double time_gaviota(trial *self)
{
    double start = nanoseconds();
    for (int i = 0; i < POSITIONS; i++) {
        mntb_value value = {0};
        gaviota_probe(&self->converted[i], &value);
        self->sum += value.plies;
    }
    return (nanoseconds() - start) / POSITIONS;
}

/* Both are timed in each run, so that a busy moment slows both. */
static double ratio_to_gaviota(trial *self)
{
    self->sum = 0;
    double ours = time_warm(self);
    int64_t our_sum = self->sum;
    double theirs = time_gaviota(self);
    require(self->sum != 2 * our_sum, &(mntb_error){.message = "Gaviota's answers differ"});
    return theirs / ours;
}

static double time_single_probes(trial *self, bool reopen)
{
    double total = 0;
    mntb_error error;
    for (int i = 0; i < COLD_POSITIONS; i++) {
        if (reopen)
            mntb_close(self->tablebase);
        else
            mntb_set_cache_size(self->tablebase, SIZE_MAX);
        double start = nanoseconds();
        if (reopen)
            require(mntb_open(self->folder, &self->tablebase, &error), &error);
        probe_range(self, i, i + 1);
        total += nanoseconds() - start;
    }
    return total / COLD_POSITIONS;
}

static double time_first(trial *self)
{
    return time_single_probes(self, true);
}

/* Leaves the cache without a limit, so that the warm runs are warm on any board. */
static double time_cold(trial *self)
{
    return time_single_probes(self, false);
}

static double time_slices(trial *self)
{
    double start = nanoseconds();
    mntb_error error;
    for (int i = 0; i < SLICES; i++) {
        mntb_position position =
            mntb_krk_position(self->board, self->positions[i], self->side_to_move);
        require(
            mntb_probe_slice(self->tablebase, &position, 1, self->slice, MNTB_MAX_SQUARES, &error),
            &error);
    }
    return (nanoseconds() - start) / SLICES;
}

/* An engine lists the pieces as it finds them on the board, so their order is random too. */
static void choose_positions(trial *self)
{
    uint32_t seed = 2014;
    for (int i = 0; i < POSITIONS; i++) {
        self->positions[i] = random_krk(self->board, self->side_to_move, &seed);
        mntb_position position =
            mntb_krk_position(self->board, self->positions[i], self->side_to_move);
        self->converted[i] = gaviota_convert(&position);
        uint32_t first = random_below(&seed, 3), stride = 1 + random_below(&seed, 2);
        for (uint32_t piece = 0; piece < 3; piece++)
            self->shuffled[i][piece] = position.pieces[(first + piece * stride) % 3];
    }
}

/* The timing starts once the cache has stopped growing. */
static void measure_with_cache(trial *self, size_t bytes)
{
    mntb_error error;
    mntb_close(self->tablebase);
    require(mntb_open(self->folder, &self->tablebase, &error), &error);
    mntb_set_cache_size(self->tablebase, bytes);
    size_t before;
    do {
        before = mntb_cache_in_use(self->tablebase);
        time_batch(self);
    } while (mntb_cache_in_use(self->tablebase) > before);
    measure(self, "random probe, ns", time_batch);
}

static void measure_cold_to_warm(trial *self)
{
    measure(self, "open and first probe, ns", time_first);
    measure(self, "cold probe, ns", time_cold);
    measure(self, "warm probe, ns", time_warm);
    if (mntb_same_board(self->board, (mntb_board){8, 8})) {
        measure(self, "Gaviota's warm probe, ns", time_gaviota);
        measure(self, "times as fast as Gaviota", ratio_to_gaviota);
    }
    measure(self, "warm slice, ns", time_slices);
}

static void measure_side(trial *self, size_t cache_bytes)
{
    printf("%dx%d, %s to move\n", (int)self->board.files, (int)self->board.ranks,
           self->side_to_move == MNTB_WHITE ? "White" : "Black");
    choose_positions(self);
    if (cache_bytes)
        measure_with_cache(self, cache_bytes);
    else
        measure_cold_to_warm(self);
    printf("  %-32s %10zu\n", "cache in use, bytes", mntb_cache_in_use(self->tablebase));
}

int main(int argc, char **argv)
{
    size_t cache_bytes = 0;
    if (argc > 3 && !strcmp(argv[1], "--cache")) {
        long mebibytes = strtol(argv[2], NULL, 10);
        require(mebibytes < 1 || mebibytes > 2048,
                &(mntb_error){.message = "a cache is from 1 to 2048 MiB"});
        cache_bytes = (size_t)mebibytes << 20;
        argc -= 2, argv += 2;
    }
    if (argc < 3 || argv[1][0] == '-') {
        puts("Usage: bench_probe [--cache MIB] FOLDER SIDE...\n\nTimes probes of square boards: "
             "from cold to warm, or at random with that much cache.\n\nExample:\n"
             "  mntb generate 8x8 64x64 --dir tables && bench_probe tables 8 64");
        return argc == 2 && !strcmp(argv[1], "--help") ? 0 : 2;
    }
    static trial self;
    self.folder = argv[1];
    require(!gaviota_open(), &(mntb_error){.message = "Gaviota's tables are missing"});
    for (int i = 2; i < argc; i++) {
        long side = strtol(argv[i], NULL, 10);
        require(side < 3 || side > 1024, &(mntb_error){.message = "a side is from 3 to 1024"});
        self.board = (mntb_board){(int32_t)side, (int32_t)side};
        for (self.side_to_move = MNTB_WHITE; self.side_to_move <= MNTB_BLACK; self.side_to_move++)
            measure_side(&self, cache_bytes);
    }
    mntb_close(self.tablebase);
    gaviota_close();
    return 0;
}

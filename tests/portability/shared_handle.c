/* Threads share one tablebase while it opens tables, evicts blocks and expands small boards, and
 * every answer is checked. It needs no test library, so that it builds
 * for any target. */
#include "chess/rules.h"
#include "support/plain_plies.h"
#include "support/random_krk.h"

#include <pthread.h>
#include <stdio.h>

enum {
    THREADS = 4,
    ROUNDS = 24,
    PROBES_A_ROUND = 200,
    BOARDS = 4,
    MAX_SQUARES = 132,
    MAX_MOVES = 32
};

/* The first two get expanded, and the last two have several blocks. run.sh makes the tables. */
static const mntb_board boards[BOARDS] = {{8, 8}, {7, 5}, {3, 40}, {12, 11}};

typedef struct worker {
    pthread_t thread;
    mntb_tablebase *tablebase;
    const plain_table *oracles;
    const char *folder;
    uint32_t seed;
    long compared, wrong;
    mntb_error error;
} worker;

static void compare(worker *self, int32_t found, int32_t expected)
{
    self->compared++;
    self->wrong += found != expected;
}

static mntb_status check_probes(worker *self, const plain_table *oracle, mntb_krk krk, int side,
                                int count)
{
    for (int i = 0; i < count; i++) {
        krk.rook = random_square(oracle->board, &self->seed);
        if (!mntb_krk_is_legal(krk, side))
            continue;
        mntb_position position = mntb_krk_position(oracle->board, krk, side);
        mntb_value value;
        if (mntb_probe(self->tablebase, &position, &value, &self->error))
            return self->error.status;
        compare(self, value.plies, plain_plies(oracle, krk, side));
    }
    return MNTB_OK;
}

static mntb_status check_slice_and_moves(worker *self, const plain_table *oracle, mntb_krk krk,
                                         int side)
{
    mntb_position position = mntb_krk_position(oracle->board, krk, side);
    mntb_ranked_move best;
    int32_t plies[MAX_SQUARES];
    size_t count;
    if (mntb_rank_moves(self->tablebase, &position, &best, 1, &count, &self->error) ||
        mntb_probe_slice(self->tablebase, &position, 1, plies, MAX_SQUARES, &self->error))
        return self->error.status;
    if (count)
        compare(self, best.value.plies, plain_plies(oracle, krk, side));
    for (int32_t square = 0; square < mntb_area(oracle->board); square++) {
        krk.rook = mntb_square_of(oracle->board, square);
        compare(self, plies[square], plain_plies(oracle, krk, side));
    }
    return MNTB_OK;
}

static mntb_status check_whole_table(worker *self, const plain_table *oracle)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/KRvK-8x8.mntb", self->folder);
    const mntb_statistics *statistics;
    mntb_table_id id = {NULL, oracle->board, "KRvK"};
    if (mntb_add_table_file(self->tablebase, path, NULL, &self->error) ||
        mntb_check_table(self->tablebase, &id, &self->error) ||
        mntb_get_table_statistics(self->tablebase, &id, &statistics, &self->error))
        return self->error.status;
    compare(self, statistics->wins[MNTB_WHITE].longest_plies, 2 * oracle->longest_moves - 1);
    return MNTB_OK;
}

static mntb_position random_rook_against_pawn(uint32_t *seed)
{
    mntb_position position = {.board = {4, 5}, .rule = 3, .piece_count = 4};
    static const uint8_t kinds[] = {MNTB_KING, MNTB_ROOK, MNTB_KING, MNTB_PAWN};
    do {
        for (int i = 0; i < 4; i++)
            position.pieces[i] = (mntb_piece){random_square(position.board, seed), i / 2, kinds[i]};
        position.side_to_move = (uint8_t)random_below(seed, 2);
    } while (mntb_check_position(&position, NULL) != MNTB_OK || !mntb_has_legal_move(&position));
    return position;
}

/* The other codec, with both metrics: each of a position's values is that of one of its moves. */
static mntb_status check_distances(worker *self)
{
    mntb_position position = random_rook_against_pawn(&self->seed);
    mntb_assessment whole;
    mntb_assessed_move moves[MAX_MOVES];
    size_t count;
    if (mntb_assess(self->tablebase, &position, &whole, &self->error) ||
        mntb_assess_moves(self->tablebase, &position, moves, MAX_MOVES, &count, &self->error))
        return self->error.status;
    bool plies = false, dtz = false;
    for (size_t i = 0; i < count; i++) {
        plies |= moves[i].assessment.value.plies == whole.value.plies;
        dtz |= moves[i].assessment.dtz == whole.dtz;
    }
    compare(self, plies && dtz && (whole.known & MNTB_KNOWN_DTZ), true);
    compare(self, moves[0].assessment.result, whole.result);
    return MNTB_OK;
}

static void *work(void *context)
{
    worker *self = context;
    for (int round = 0; round < ROUNDS * BOARDS; round++) {
        const plain_table *oracle = &self->oracles[round % BOARDS];
        int side = (int)random_below(&self->seed, 2);
        mntb_krk krk = random_krk(oracle->board, side, &self->seed);
        if (check_probes(self, oracle, krk, side, PROBES_A_ROUND) ||
            check_slice_and_moves(self, oracle, krk, side) || check_distances(self) ||
            (round < 2 * BOARDS && check_whole_table(self, oracle)))
            break;
    }
    return NULL;
}

/* The cache gets `*cache_size`, which is then set to what it came to hold. */
static bool run_workers(const char *folder, const plain_table *oracles, size_t *cache_size)
{
    mntb_tablebase *tablebase;
    if (mntb_open(folder, &tablebase, NULL))
        return false;
    mntb_set_cache_size(tablebase, *cache_size);
    worker workers[THREADS];
    int started = 0;
    for (; started < THREADS; started++) {
        worker *next = &workers[started];
        *next = (worker){
            .tablebase = tablebase, .oracles = oracles, .folder = folder, .seed = started + 1U};
        if (pthread_create(&next->thread, NULL, work, next))
            break;
    }
    long compared = 0, wrong = started < THREADS;
    for (int i = 0; i < started; i++) {
        pthread_join(workers[i].thread, NULL);
        if (workers[i].error.status)
            printf("%s\n", workers[i].error.message);
        compared += workers[i].compared;
        wrong += workers[i].wrong + (workers[i].error.status != MNTB_OK);
    }
    printf("cache of %zu bytes: %ld answers, %ld wrong\n", *cache_size, compared, wrong);
    *cache_size = mntb_cache_in_use(tablebase);
    mntb_close(tablebase);
    return !wrong;
}

int main(int argc, char **argv)
{
    plain_table oracles[BOARDS];
    for (int i = 0; i < BOARDS; i++)
        if (argc != 2 || plain_solve(boards[i], &oracles[i], NULL))
            return 2;
    size_t cache_size = MNTB_DEFAULT_CACHE_SIZE;
    bool right = run_workers(argv[1], oracles, &cache_size);
    cache_size /= 3;
    right = right && run_workers(argv[1], oracles, &cache_size);
    for (int i = 0; i < BOARDS; i++)
        plain_free(&oracles[i]);
    return !right;
}

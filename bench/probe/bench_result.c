/* Times warm probes of the result under the fifty-move rule, on 8x8: mntb_probe_result, the same
 * through libmntb-fathom, and Fathom itself if it is given. All get the same uniformly random legal
 * positions, with the endings mixed, either colour the stronger and either side to move. */
#include "support/random_krk.h"
#include "timing.h"

#include <dlfcn.h>
#include <mntb/fathom/tbprobe.h>
#include <mntb/variant.h>
#include <string.h>

enum {
    POSITIONS = 1 << 20
};

/* Fathom's tb_probe_wdl is an inline function that calls this one. */
typedef unsigned peer_probe(uint64_t white, uint64_t black, uint64_t kings, uint64_t queens,
                            uint64_t rooks, uint64_t bishops, uint64_t knights, uint64_t pawns,
                            unsigned ep, bool turn);

typedef struct bitboards {
    uint64_t white, black, kinds[MNTB_KING];
} bitboards;

struct trial {
    mntb_tablebase *tablebase;
    peer_probe *peer;
    mntb_piece pieces[POSITIONS][MNTB_MAX_MEN];
    uint8_t counts[POSITIONS], results[POSITIONS];
    bitboards boards[POSITIONS];
    mntb_error error;
};

static const mntb_board board = {8, 8};

static mntb_status probe(trial *self, int i)
{
    mntb_piece_list list = {NULL, board, self->pieces[i], self->counts[i], i % 2, {0, 0}};
    mntb_result result = MNTB_RESULT_UNKNOWN;
    mntb_status status =
        mntb_probe_result(self->tablebase, &list, MNTB_FIFTY_MOVES, &result, &self->error);
    self->results[i] = (uint8_t)(result - MNTB_RESULT_LOSS);
    return status;
}

static double time_native(trial *self)
{
    double start = nanoseconds();
    for (int i = 0; i < POSITIONS; i++)
        require(probe(self, i), &self->error);
    return (nanoseconds() - start) / POSITIONS;
}

static double time_bitboards(trial *self, peer_probe *peer)
{
    int differences = 0;
    double start = nanoseconds();
    for (int i = 0; i < POSITIONS; i++) {
        const bitboards *men = &self->boards[i];
        const uint64_t *kinds = men->kinds;
        unsigned wdl =
            peer ? peer(men->white, men->black, kinds[5], kinds[4], kinds[3], kinds[2], kinds[1],
                        kinds[0], 0, i % 2 == MNTB_WHITE)
                 : tb_probe_wdl(men->white, men->black, kinds[5], kinds[4], kinds[3], kinds[2],
                                kinds[1], kinds[0], 0, 0, 0, i % 2 == MNTB_WHITE);
        differences += wdl != self->results[i];
    }
    double each = (nanoseconds() - start) / POSITIONS;
    if (differences) {
        fprintf(stderr, "%d results differ from those of mntb_probe_result\n", differences);
        exit(1);
    }
    return each;
}

static double time_adapter(trial *self)
{
    return time_bitboards(self, NULL);
}

static double time_peer(trial *self)
{
    return time_bitboards(self, self->peer);
}

static void scatter(trial *self, int i, const char *material, uint32_t *seed)
{
    bitboards *men = memset(&self->boards[i], 0, sizeof *men);
    uint32_t count = 0, colour = random_below(seed, 2);
    for (; *material && count < MNTB_MAX_MEN; material++) {
        colour ^= *material == 'v';
        int kind = mntb_variant_kind(NULL, *material);
        if (!kind)
            continue;
        mntb_piece piece = {random_square(board, seed), (uint8_t)colour, (uint8_t)kind};
        uint32_t place = random_below(seed, ++count);
        self->pieces[i][count - 1] = self->pieces[i][place];
        self->pieces[i][place] = piece;
        uint64_t bit = UINT64_C(1) << mntb_square_index(board, piece.square);
        *(colour == MNTB_WHITE ? &men->white : &men->black) |= bit;
        men->kinds[kind - MNTB_PAWN] |= bit;
    }
    self->counts[i] = (uint8_t)count;
}

static void choose_positions(trial *self, char **materials, int count)
{
    for (int i = 0; i < count; i++) {
        mntb_table_id id = {.board = board};
        snprintf(id.material, sizeof id.material, "%s", materials[i]);
        require(mntb_check_dtz_table(self->tablebase, &id, MNTB_FIFTY_MOVES, &self->error),
                &self->error);
    }
    uint32_t seed = 2014;
    for (int i = 0; i < POSITIONS; i++) {
        const char *material = materials[random_below(&seed, (uint32_t)count)];
        do
            scatter(self, i, material, &seed);
        while (probe(self, i) == MNTB_ILLEGAL_POSITION);
    }
}

static peer_probe *open_peer(const char *library, const char *folder)
{
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
    bool (*init)(const char *) = NULL;
    peer_probe *peer = NULL;
    if (handle) {
        *(void **)&init = dlsym(handle, "tb_init");
        *(void **)&peer = dlsym(handle, "tb_probe_wdl_impl");
    }
    if (!init || !peer || !init(folder)) {
        fprintf(stderr, "cannot start %s as Fathom\n", library);
        exit(1);
    }
    return peer;
}

int main(int argc, char **argv)
{
    bool has_peer = argc > 1 && !strcmp(argv[1], "--fathom");
    int first = has_peer ? 4 : 1;
    if (argc < first + 2 || argv[first][0] == '-') {
        puts("Usage: bench_result [--fathom LIBRARY SYZYGY_FOLDER] FOLDER MATERIAL...\n\n"
             "Times probes of the result on 8x8. LIBRARY is Fathom as a shared library, linked "
             "with\n"
             "-Wl,-Bsymbolic so that it keeps to its own names.\n\nExample:\n"
             "  mntb generate 8x8 --material KQvKR --dir tables && bench_result tables KQvKR");
        return argc == 2 && !strcmp(argv[1], "--help") ? 0 : 2;
    }
    static trial self;
    require(mntb_open(argv[first], &self.tablebase, &self.error), &self.error);
    choose_positions(&self, argv + first + 1, argc - first - 1);
    double native = measure(&self, "mntb_probe_result, ns", time_native);
    printf("  %-32s %12.1f\n", "cache, MiB", (double)mntb_cache_in_use(self.tablebase) / (1 << 20));
    mntb_close(self.tablebase);
    tb_init(argv[first]);
    double adapter = measure(&self, "mntb's tb_probe_wdl, ns", time_adapter);
    tb_free();
    if (has_peer) {
        self.peer = open_peer(argv[2], argv[3]);
        double peer = measure(&self, "Fathom's tb_probe_wdl, ns", time_peer);
        printf("  mntb_probe_result is %.2f times as fast as Fathom, and tb_probe_wdl %.2f times\n",
               peer / native, peer / adapter);
    }
    return 0;
}

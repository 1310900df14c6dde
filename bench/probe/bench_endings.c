/* Times libmntb.so's probes of any orthodox ending on 8x8: uniformly random legal positions, with
 * the pieces in random order and either side to move. */
#include "support/random_krk.h"
#include "timing.h"

#include <mntb/variant.h>
#include <string.h>

enum {
    POSITIONS = 1 << 18,
    COLD_POSITIONS = 25,
    PREFETCH_AHEAD = 4,
    SLICES = 20000,
    SQUARES = 64
};

struct trial {
    mntb_tablebase *tablebase, *empty;
    mntb_position pattern;
    mntb_piece shuffled[POSITIONS][MNTB_MAX_MEN];
    int lifted;
    mntb_error error;
};

static const mntb_board board = {8, 8};

static mntb_piece_list list_of(const trial *self, int number)
{
    return (mntb_piece_list){NULL,       board, self->shuffled[number], self->pattern.piece_count,
                             number % 2, {0, 0}};
}

static mntb_status probe(trial *self, mntb_tablebase *tablebase, int number)
{
    mntb_piece_list list = list_of(self, number);
    return mntb_probe_pieces(tablebase, &list, &(mntb_value){0}, &self->error);
}

static double time_warm(trial *self)
{
    double start = nanoseconds();
    for (int i = 0; i < POSITIONS; i++)
        require(probe(self, self->tablebase, i), &self->error);
    return (nanoseconds() - start) / POSITIONS;
}

static double time_prefetched(trial *self)
{
    double start = nanoseconds();
    for (int i = 0; i < POSITIONS; i++) {
        mntb_piece_list later = list_of(self, (i + PREFETCH_AHEAD) % POSITIONS);
        mntb_prefetch(self->tablebase, &later, MNTB_NO_RULE);
        require(probe(self, self->tablebase, i), &self->error);
    }
    return (nanoseconds() - start) / POSITIONS;
}

static double time_cold(trial *self)
{
    double total = 0;
    for (int i = 0; i < COLD_POSITIONS; i++) {
        mntb_set_cache_size(self->tablebase, SIZE_MAX);
        double start = nanoseconds();
        require(probe(self, self->tablebase, i), &self->error);
        total += nanoseconds() - start;
    }
    return total / COLD_POSITIONS;
}

static double time_misses(trial *self)
{
    double start = nanoseconds();
    for (int i = 0; i < POSITIONS; i++)
        require(probe(self, self->empty, i) != MNTB_MISSING_TABLE, &self->error);
    return (nanoseconds() - start) / POSITIONS;
}

/* The other men walk through their squares in turn, as a reader of whole tables has them do. */
static double time_slices(trial *self)
{
    mntb_position position = self->pattern;
    int32_t plies[SQUARES];
    double start = nanoseconds();
    for (int i = 0; i < SLICES; i++) {
        for (int man = 0, rest = 7 * i; man < position.piece_count; man++)
            if (man != self->lifted) {
                position.pieces[man].square =
                    mntb_square_of(board, (rest + 9 * man + 10) % SQUARES);
                rest /= SQUARES;
            }
        position.side_to_move = (uint8_t)(i % 2);
        require(mntb_probe_slice(self->tablebase, &position, self->lifted, plies, SQUARES,
                                 &self->error),
                &self->error);
    }
    return (nanoseconds() - start) / SLICES / SQUARES;
}

static void choose_positions(trial *self)
{
    uint32_t seed = 2014;
    for (int i = 0; i < POSITIONS;) {
        mntb_piece *pieces = self->shuffled[i];
        for (int man = 0; man < self->pattern.piece_count; man++) {
            uint32_t place = random_below(&seed, (uint32_t)man + 1);
            pieces[man] = pieces[place];
            pieces[place] = self->pattern.pieces[man];
            pieces[place].square = random_square(board, &seed);
        }
        i += probe(self, self->empty, i) != MNTB_ILLEGAL_POSITION;
    }
}

static void read_material(trial *self, const char *material)
{
    mntb_table_id id = {.board = board};
    snprintf(id.material, sizeof id.material, "%s", material);
    require(mntb_check_table(self->tablebase, &id, &self->error), &self->error);
    self->pattern = (mntb_position){.board = board};
    for (int kings = 0; *material; material++) {
        uint8_t kind = (uint8_t)mntb_variant_kind(NULL, *material);
        kings += kind == MNTB_KING;
        if (kind && self->pattern.piece_count < MNTB_MAX_MEN)
            self->pattern.pieces[self->pattern.piece_count++] =
                (mntb_piece){.colour = kings > 1, .kind = kind};
    }
}

static void measure_ending(trial *self, const char *material)
{
    read_material(self, material);
    choose_positions(self);
    printf("%s\n", material);
    measure(self, "miss, ns", time_misses);
    measure(self, "cold probe, ns", time_cold);
    measure(self, "warm probe, ns", time_warm);
    measure(self, "prefetch and warm probe, ns", time_prefetched);
    int men = self->pattern.piece_count;
    require(mntb_preload(self->tablebase, NULL, board, men, NULL, &self->error), &self->error);
    measure(self, "preloaded probe, ns", time_warm);
    for (self->lifted = 0; self->lifted < men; self->lifted++) {
        mntb_piece man = self->pattern.pieces[self->lifted];
        char name[40];
        snprintf(name, sizeof name, "slice of %s %c, ns a square", man.colour ? "black" : "white",
                 mntb_variant_letter(NULL, man.kind));
        measure(self, name, time_slices);
    }
}

int main(int argc, char **argv)
{
    if (argc < 3 || argv[1][0] == '-') {
        puts("Usage: bench_endings FOLDER MATERIAL...\n\nTimes probes of endings on "
             "8x8.\n\nExample:\n"
             "  mntb generate 8x8 --material KQvKR --dir tables && bench_endings tables KQvKR");
        return argc == 2 && !strcmp(argv[1], "--help") ? 0 : 2;
    }
    static trial self;
    require(mntb_open(argv[1], &self.tablebase, &self.error) ||
                mntb_open(NULL, &self.empty, &self.error) ||
                mntb_set_max_men(self.tablebase, MNTB_MAX_MEN, &self.error) ||
                mntb_set_max_men(self.empty, MNTB_MAX_MEN, &self.error),
            &self.error);
    for (int i = 2; i < argc; i++)
        measure_ending(&self, argv[i]);
    mntb_close(self.tablebase);
    mntb_close(self.empty);
    return 0;
}

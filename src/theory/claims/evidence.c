#include "theory/claims/evidence.h"

#include <mntb/generate.h>
#include <stdlib.h>

static mntb_square transposed(mntb_square square)
{
    return (mntb_square){square.rank, square.file};
}

static void record_longest(claim_trial *trial, claim_value longest)
{
    claim_squares men = longest.position;
    if (longest.board.files != trial->board.files)
        men = (claim_squares){transposed(men.white_king), transposed(men.rook),
                              transposed(men.black_king)};
    for (int part = 0; trial->claim->parts[part].label; part++) {
        int32_t (*formula)(int, int) = trial->claim->parts[part].longest;
        int32_t claimed = formula ? formula(trial->board.files, trial->board.ranks) : CLAIM_SILENT;
        if (claimed != CLAIM_SILENT)
            claim_record(trial,
                         (claim_case){.part = part,
                                      .claimed = claimed,
                                      .actual = longest.moves ? longest.moves : CLAIM_NO_MATE,
                                      .position = men,
                                      .lacks_position = !longest.moves});
    }
}

static void try_table(claim_trial *trial, const mntb_table_id *table)
{
    if (mntb_get_table_statistics(trial->tablebase, table, &trial->statistics, &trial->failure))
        return;
    const mntb_wins *wins = &trial->statistics->wins[MNTB_WHITE];
    record_longest(trial, (claim_value){trial->statistics->board, (wins->longest_plies + 1) / 2,
                                        .position = claim_squares_of(wins->longest)});
    if (trial->claim->examine)
        trial->claim->examine(trial);
}

/* U(m,n) alone needs no table. Past the limit, the failure names the command that makes one. */
static void try_solving(claim_trial *trial, const mntb_table_id *table,
                        const mntb_generate_options *solving)
{
    mntb_board board = trial->board;
    mntb_position position = {0};
    int32_t plies;
    if (trial->claim->examine || board.files * board.ranks > solving->max_squares) {
        if (mntb_solve_on_demand(trial->tablebase, table, solving, &trial->failure) == MNTB_OK)
            try_table(trial, table);
    } else if (mntb_find_longest(table, solving, &plies, &position, &trial->failure) == MNTB_OK) {
        record_longest(trial, (claim_value){board, (plies + 1) / 2,
                                            .position = claim_squares_of(position.pieces)});
    }
}

static const claim_value *find_value(const claim_values *values, mntb_board board)
{
    if (!values->count)
        return NULL;
    return bsearch(&(claim_value){.board = board}, values->list, values->count,
                   sizeof *values->list, claim_compare_values);
}

claim_origin claim_try_board(claim_trial *trial, const claim_options *options, int threads,
                             mntb_progress progress)
{
    const claim_value *known = find_value(&options->values, trial->board);
    if (known && !trial->claim->examine) {
        record_longest(trial, *known);
        return CLAIM_FROM_VALUES;
    }
    if (mntb_open(options->search_path, &trial->tablebase, &trial->failure) != MNTB_OK)
        return CLAIM_FROM_TABLE;
    mntb_table_id table = claim_table(trial->claim, trial->board);
    mntb_generate_options solving = {.threads = threads,
                                     .progress = progress,
                                     .metric = MNTB_DTM,
                                     .max_squares = trial->claim->queen ? CLAIM_MAX_QUEEN_SQUARES
                                                                        : CLAIM_MAX_SQUARES,
                                     .command_options = options->generate_options};
    mntb_error error;
    mntb_status status = mntb_check_table(trial->tablebase, &table, &error);
    if (status == MNTB_OK)
        try_table(trial, &table);
    else if (status == MNTB_MISSING_TABLE)
        try_solving(trial, &table, &solving);
    else
        trial->failure = error;
    mntb_close(trial->tablebase);
    return status == MNTB_OK ? CLAIM_FROM_TABLE : CLAIM_SOLVED;
}

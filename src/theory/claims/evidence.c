#include "theory/claims/evidence.h"

#include "chess/symmetry.h"
#include "generate/on_demand.h"

static void record_longest(claim_trial *trial, claim_value longest)
{
    mntb_krk krk = longest.position;
    if (!mntb_same_board(longest.board, trial->board))
        krk = (mntb_krk){mntb_transposed(krk.white_king), mntb_transposed(krk.rook),
                         mntb_transposed(krk.black_king)};
    for (int part = 0; trial->claim->parts[part].label; part++) {
        int32_t (*formula)(int, int) = trial->claim->parts[part].longest;
        int32_t claimed = formula ? formula(trial->board.files, trial->board.ranks) : CLAIM_SILENT;
        if (claimed != CLAIM_SILENT)
            claim_record(trial,
                         (claim_case){.part = part,
                                      .claimed = claimed,
                                      .actual = longest.moves ? longest.moves : CLAIM_NO_MATE,
                                      .position = krk});
    }
}

static void try_table(claim_trial *trial)
{
    if (mntb_get_statistics(trial->tablebase, claim_material(trial->claim).text, trial->board,
                            &trial->statistics, &trial->failure) != MNTB_OK)
        return;
    const mntb_statistics *stored = trial->statistics;
    record_longest(trial,
                   (claim_value){stored->board, (stored->longest_plies + 1) / 2,
                                 .position = claim_krk_of(stored->wins[MNTB_WHITE].longest)});
    if (trial->claim->examine)
        trial->claim->examine(trial);
}

/* U(m,n) alone needs no table. Past the limit, the failure names the command that makes one. */
static void try_solving(claim_trial *trial, const mntb_solve_options *solving,
                        const char *generate_options)
{
    mntb_ending ending = claim_ending(trial->claim, trial->board);
    mntb_longest_win wins[2];
    int32_t most_squares = mntb_is_krk(&ending) ? CLAIM_MAX_SQUARES : CLAIM_MAX_OTHER_SQUARES;
    if (trial->claim->examine || mntb_area(trial->board) > most_squares) {
        on_demand_options options = {most_squares, solving->threads, solving->progress,
                                     generate_options};
        if (on_demand_solve(trial->tablebase, &ending, &options, &trial->failure) == MNTB_OK)
            try_table(trial);
    } else if (mntb_solve_longest(&ending, solving, wins, &trial->failure) == MNTB_OK) {
        record_longest(trial, (claim_value){trial->board, (wins[MNTB_WHITE].plies + 1) / 2,
                                            .position = claim_krk_of(wins[MNTB_WHITE].pieces)});
    }
}

claim_origin claim_try_board(claim_trial *trial, const claim_options *options,
                             const mntb_solve_options *solving)
{
    const claim_value *known = claim_find_value(&options->values, trial->board);
    if (known && !trial->claim->examine) {
        record_longest(trial, *known);
        return CLAIM_FROM_VALUES;
    }
    if (mntb_open(options->search_path, &trial->tablebase, &trial->failure) != MNTB_OK)
        return CLAIM_FROM_TABLE;
    mntb_set_max_men(trial->tablebase, 3, NULL);
    mntb_error error;
    mntb_status status = mntb_check_integrity(trial->tablebase, claim_material(trial->claim).text,
                                              trial->board, &error);
    if (status == MNTB_OK)
        try_table(trial);
    else if (status == MNTB_MISSING_TABLE)
        try_solving(trial, solving, options->generate_options);
    else
        trial->failure = error;
    mntb_close(trial->tablebase);
    return status == MNTB_OK ? CLAIM_FROM_TABLE : CLAIM_SOLVED;
}

/* Solves short boards, and fits to each family the least formula that their values allow. */
#include "theory/prove/paper/paper.h"

#include <mntb/generate.h>
#include <string.h>

typedef struct fitting {
    paper_proof *proof;
    mntb_tablebase *tablebase;
    mntb_error *error;
    mntb_status status; /* the first failure */
} fitting;

typedef struct datum {
    mntb_board board;
    mntb_krk position;
    paper_point at;
    int moves;
} datum;

typedef void datum_visitor(fitting *work, paper_family *family, const datum *seen);

static void list_families(paper_proof *proof, bool near)
{
    for (int code = 0; code < PAPER_FILE_CHOICES; code++) {
        paper_files files = {code / (PAPER_FILES * PAPER_FILES), code / PAPER_FILES % PAPER_FILES,
                             code % PAPER_FILES};
        for (int a = 0; a <= 2 && paper_is_named(files); a++) {
            mntb_krk position =
                paper_position((paper_point){files, near, a, 0}, PAPER_DEPTH, paper_depth(near));
            if (mntb_krk_is_legal(position, MNTB_WHITE)) {
                proof->families[proof->family_count++] =
                    (paper_family){.files = files, .near = near, .least_a = a};
                break;
            }
        }
    }
}

static int moves_to_mate(fitting *work, mntb_board board, mntb_krk krk)
{
    mntb_position position = mntb_krk_position(board, krk, MNTB_WHITE);
    mntb_value value = {0};
    if (work->status == MNTB_OK)
        work->status = mntb_probe(work->tablebase, &position, &value, work->error);
    return (value.plies + 1) / 2;
}

/* Shows the visitor every position of the family on one board with the rook `depth` behind. */
static void visit_data(fitting *work, paper_family *family, mntb_board board, int depth,
                       datum_visitor *visit)
{
    for (int white = depth; white < board.ranks; white++)
        for (int a = family->least_a; white + a < board.ranks; a++) {
            paper_point at = {family->files, family->near, a, board.ranks - 1 - white - a};
            mntb_krk position = paper_position(at, white, depth);
            visit(work, family,
                  &(datum){board, position, at, moves_to_mate(work, board, position)});
        }
}

/* A formula is a constant while the data allow it, and after that the least a + b + offset. */
static void choose_slope(fitting *work, paper_family *family, const datum *seen)
{
    (void)work;
    paper_formula *formula = &family->formulas[paper_region_of(seen->at.a)];
    if (!formula->defined)
        *formula = (paper_formula){true, 0, seen->moves};
    else if (formula->slope == 0 && formula->offset != seen->moves)
        *formula = (paper_formula){true, 1, seen->moves - seen->at.a - seen->at.b};
}

static void raise_offset(fitting *work, paper_family *family, const datum *seen)
{
    (void)work;
    paper_formula *formula = &family->formulas[paper_region_of(seen->at.a)];
    int excess = seen->moves - paper_value(*formula, seen->at);
    formula->offset += excess > 0 ? excess : 0;
}

static void note_exception(fitting *work, paper_family *family, const datum *seen)
{
    int promised = paper_value(family->formulas[paper_region_of(seen->at.a)], seen->at);
    if (seen->moves > promised && !work->proof->exception.board.ranks)
        work->proof->exception =
            (paper_exception){seen->board, seen->position, seen->at, seen->moves, promised};
}

static void visit_all(fitting *work, bool near, int least_depth, int most_depth,
                      datum_visitor *visit)
{
    for (int ranks = PAPER_FILES; ranks <= PAPER_SOLVED_RANKS; ranks++) {
        mntb_board board = {PAPER_FILES, ranks};
        if (work->status == MNTB_OK)
            work->status =
                mntb_solve_on_demand(work->tablebase, &(mntb_table_id){NULL, board, "KRvK"},
                                     &(mntb_generate_options){.threads = 1}, work->error);
        for (int i = 0; i < work->proof->family_count; i++)
            for (int depth = least_depth; depth <= most_depth; depth++)
                if (work->proof->families[i].near == near)
                    visit_data(work, &work->proof->families[i], board, depth, visit);
    }
}

mntb_status paper_fit(paper_proof *proof, mntb_error *error)
{
    memset(proof, 0, sizeof *proof);
    list_families(proof, false);
    list_families(proof, true);
    fitting work = {.proof = proof, .error = error};
    work.status = mntb_open(NULL, &work.tablebase, error);
    if (work.status != MNTB_OK)
        return work.status;
    int near = paper_depth(true);
    visit_all(&work, false, PAPER_DEPTH, PAPER_SOLVED_RANKS, choose_slope);
    visit_all(&work, false, PAPER_DEPTH, PAPER_SOLVED_RANKS, raise_offset);
    visit_all(&work, true, near, near, choose_slope);
    visit_all(&work, true, near, near, raise_offset);
    visit_all(&work, false, near, near, note_exception);
    mntb_close(work.tablebase);
    return work.status;
}

#include "stand_in.h"

#include <criterion/criterion.h>
#include <string.h>

static plain_ending *solved_for(mntb_tablebase *fake, mntb_material material)
{
    plain_ending *solved;
#pragma omp critical(stand_in)
    {
        int i = 0;
        while (i < fake->count && memcmp(&fake->materials[i], &material, sizeof material) != 0)
            i++;
        if (i == fake->count) {
            mntb_ending ending = fake->ending;
            ending.material = material;
            fake->materials[fake->count++] = material;
            if (plain_solve_ending(&ending, &fake->solved[i], NULL) != MNTB_OK)
                abort();
        }
        solved = fake->solved[i];
    }
    return solved;
}

bool is_position(const mntb_position *position, const mntb_piece *men, int count, int side)
{
    bool same = position->piece_count == count && position->side_to_move == side;
    for (int i = 0; same && i < count; i++) {
        int surplus = 0;
        for (int j = 0; j < count; j++)
            surplus += !memcmp(&men[j], &men[i], sizeof *men) -
                       !memcmp(&position->pieces[j], &men[i], sizeof *men);
        same = !surplus;
    }
    return same;
}

/* With `lifted` at -1, the one value of the position. */
static void look_up(mntb_tablebase *fake, mntb_position position, int lifted, bool may_lie,
                    int32_t *plies)
{
    uint8_t order[MNTB_MAX_MEN];
    const plain_ending *solved = solved_for(
        fake, mntb_material_of(position.pieces, position.piece_count, fake->ending.variant, order));
    for (int square = 0; square < (lifted < 0 ? 1 : mntb_area(position.board)); square++) {
        mntb_square squares[MNTB_MAX_MEN];
        if (lifted >= 0)
            position.pieces[lifted].square = mntb_square_of(position.board, square);
        for (int man = 0; man < position.piece_count; man++)
            squares[man] = position.pieces[order[man]].square;
        bool lies = may_lie && is_position(&fake->lie, position.pieces, position.piece_count,
                                           position.side_to_move);
        plies[square] =
            lies ? fake->lie_value : plain_ending_plies(solved, squares, position.side_to_move);
    }
}

int32_t true_plies(mntb_tablebase *fake, const mntb_position *position)
{
    int32_t plies;
    look_up(fake, *position, -1, false, &plies);
    return plies;
}

/* ---- The library's calls ---- */

mntb_status mntb_probe_slice(mntb_tablebase *tablebase, const mntb_position *position, int piece,
                             int32_t *plies, size_t capacity, mntb_error *error)
{
    (void)capacity;
    look_up(tablebase, *position, piece, true, plies);
    if (tablebase->read_status)
        *error = (mntb_error){tablebase->read_status, "the disk is gone"};
    return tablebase->read_status;
}

mntb_status mntb_probe_slices(mntb_tablebase *tablebase, const mntb_position *position, int piece,
                              const mntb_square *squares, size_t count, int32_t *plies,
                              mntb_error *error)
{
    mntb_position each = *position;
    mntb_status status = MNTB_OK;
    for (size_t i = 0; i < count; i++, plies += mntb_area(each.board)) {
        for (int man = 0; man < each.piece_count; man++)
            each.pieces[man].square = *squares++;
        status = mntb_probe_slice(tablebase, &each, piece, plies, 0, error);
    }
    return status;
}

/* A band starts wherever a line differs from the one before. */
static int32_t cut(const int32_t *plies, int lines, int stride, int length, int step,
                   int32_t *starts)
{
    int32_t bands = 0;
    for (int line = 0; line < lines; line++) {
        bool differs = line == 0;
        for (int i = 0; !differs && i < length; i++)
            differs = plies[line * stride + i * step] != plies[(line - 1) * stride + i * step];
        if (differs)
            starts[bands++] = line;
    }
    starts[bands] = lines;
    return bands;
}

mntb_status mntb_probe_rectangles(mntb_tablebase *tablebase, const mntb_position *position,
                                  mntb_rectangles *rectangles, mntb_error *error)
{
    int files = position->board.files, ranks = position->board.ranks, rook = 0;
    while (position->pieces[rook].kind != MNTB_ROOK)
        rook++;
    int32_t *plies = rectangles->plies, *cell = plies;
    mntb_status status = mntb_probe_slice(tablebase, position, rook, plies, 0, error);
    rectangles->columns = cut(plies, files, 1, ranks, files, rectangles->first_files);
    rectangles->rows = cut(plies, ranks, files, files, 1, rectangles->first_ranks);
    for (int row = 0; row < rectangles->rows; row++)
        for (int column = 0; column < rectangles->columns; column++)
            *cell++ = plies[rectangles->first_ranks[row] * files + rectangles->first_files[column]];
    return status;
}

/* The verifier asks for one position, whose men are on the squares already. */
mntb_status mntb_probe_many(mntb_tablebase *tablebase, const mntb_position *position,
                            const mntb_square *squares, const uint8_t *sides, size_t count,
                            int32_t *plies, mntb_error *error)
{
    (void)squares, (void)sides, (void)count, (void)error;
    *plies = true_plies(tablebase, position);
    return MNTB_OK;
}

mntb_status mntb_get_table_statistics(mntb_tablebase *tablebase, const mntb_table_id *id,
                                      const mntb_statistics **statistics, mntb_error *error)
{
    (void)id, (void)error;
    *statistics = &tablebase->statistics;
    return MNTB_OK;
}

mntb_status mntb_check_table(mntb_tablebase *tablebase, const mntb_table_id *id, mntb_error *error)
{
    (void)tablebase, (void)id, (void)error;
    return MNTB_OK;
}

/* The stand-in has one kind of value, whichever is asked for. */

mntb_status mntb_probe_dtz_slice(mntb_tablebase *tablebase, const mntb_position *position,
                                 int piece, int32_t *codes, size_t capacity, mntb_error *error)
{
    return mntb_probe_slice(tablebase, position, piece, codes, capacity, error);
}

mntb_status mntb_probe_dtz_slices(mntb_tablebase *tablebase, const mntb_position *position,
                                  int piece, const mntb_square *squares, size_t count,
                                  int32_t *codes, mntb_error *error)
{
    return mntb_probe_slices(tablebase, position, piece, squares, count, codes, error);
}

mntb_status mntb_probe_dtz_many(mntb_tablebase *tablebase, const mntb_position *position,
                                const mntb_square *squares, const uint8_t *sides, size_t count,
                                int32_t *codes, mntb_error *error)
{
    return mntb_probe_many(tablebase, position, squares, sides, count, codes, error);
}

mntb_status mntb_get_dtz_statistics(mntb_tablebase *tablebase, const mntb_table_id *id,
                                    mntb_rule rule, const mntb_statistics **statistics,
                                    mntb_error *error)
{
    (void)rule;
    return mntb_get_table_statistics(tablebase, id, statistics, error);
}

mntb_status mntb_check_dtz_table(mntb_tablebase *tablebase, const mntb_table_id *id, mntb_rule rule,
                                 mntb_error *error)
{
    (void)rule;
    return mntb_check_table(tablebase, id, error);
}

/* ---- Statistics ---- */

int position_count(const mntb_tablebase *fake)
{
    int count = 2;
    for (int man = 0; man < fake->ending.material.men; man++)
        count *= mntb_area(fake->ending.board);
    return count;
}

mntb_position numbered(const mntb_tablebase *fake, int number)
{
    mntb_material material = fake->ending.material;
    mntb_position position = {fake->ending.board, (uint8_t)(number % 2),
                              .piece_count = material.men};
    int area = mntb_area(position.board);
    number /= 2;
    for (int man = 0; man < material.men; man++, number /= area)
        position.pieces[man] =
            (mntb_piece){mntb_square_of(position.board, number % area),
                         (uint8_t)mntb_colour_of_man(material, man), material.kinds[man]};
    return position;
}

/* The number of a position's image, with like men in falling order. */
static int number_of_image(const mntb_position *position, mntb_symmetry symmetry)
{
    int squares[MNTB_MAX_MEN] = {0}, number = 0;
    for (int man = 0; man < position->piece_count; man++) {
        int square = mntb_square_index(
            position->board, mntb_reflect(position->board, symmetry, position->pieces[man].square));
        int place = man, kind = position->pieces[man].kind;
        for (; place && kind != MNTB_KING && position->pieces[place - 1].kind == kind &&
               squares[place - 1] < square;
             place--)
            squares[place] = squares[place - 1];
        squares[place] = square;
    }
    for (int man = MNTB_MAX_MEN - 1; man >= 0; man--)
        number = number * mntb_area(position->board) + squares[man];
    return 2 * number + position->side_to_move;
}

/* A class is counted at its first member, which is not the verifier's way. */
static void count_position(mntb_tablebase *fake, int number, unsigned symmetries)
{
    mntb_statistics *totals = &fake->statistics;
    mntb_position position = numbered(fake, number);
    int32_t plies = true_plies(fake, &position);
    if (plies == MNTB_SLICE_ILLEGAL || number_of_image(&position, 0) != number)
        return;
    totals->legal[number % 2]++;
    totals->drawn[number % 2] += plies == MNTB_SLICE_DRAW;
    if (plies == MNTB_SLICE_DRAW)
        return;
    int winner = plies % 2 ? number % 2 : !(number % 2);
    bool first = true;
    for (mntb_symmetry s = 1; s < MNTB_SYMMETRIES; s++)
        first &= !(symmetries >> s & 1) || number_of_image(&position, s) >= number;
    fake->histograms[winner][plies]++;
    fake->classes[winner][plies] += first;
    if (plies >= totals->length)
        totals->length = plies + 1;
    if (plies % 2 && plies > totals->wins[winner].longest_plies) {
        totals->wins[winner].longest_plies = plies;
        memcpy(totals->wins[winner].longest, position.pieces, sizeof totals->wins[winner].longest);
    }
}

void serve(mntb_tablebase *fake, const mntb_variant *variant, const char *material,
           mntb_board board, mntb_rule rule)
{
    stop_serving(fake);
    fake->ending = (mntb_ending){board, .variant = variant ? variant : &mntb_orthodox,
                                 .rule = mntb_resolve_rule(variant, board, rule)};
    fake->rule = rule;
    cr_assert_eq(mntb_read_material(material, strlen(material), fake->ending.variant,
                                    &fake->ending.material, NULL),
                 MNTB_OK);
    fake->id = (mntb_table_id){variant, board, ""};
    mntb_material_letters letters =
        mntb_spell_material(fake->ending.material, fake->ending.variant);
    memcpy(fake->id.material, letters.text, sizeof letters.text);
    mntb_statistics *totals = &fake->statistics;
    *totals = (mntb_statistics){.board = board};
    for (int side = 0; side < 2; side++) {
        mntb_position men = mntb_men_of(&fake->ending, side);
        totals->horizon[side] = mntb_phase_of(&men, fake->ending.rule).horizon;
    }
    for (int winner = 0; winner < 2; winner++)
        totals->wins[winner] = (mntb_wins){-1, .histogram = fake->histograms[winner],
                                           .classes = fake->classes[winner]};
    unsigned symmetries = mntb_ending_symmetries(&fake->ending);
    for (int number = 0, count = position_count(fake); number < count; number++)
        count_position(fake, number, symmetries);
}

void stop_serving(mntb_tablebase *fake)
{
    for (int i = 0; i < fake->count; i++)
        plain_free_ending(fake->solved[i]);
    memset(fake, 0, sizeof *fake);
}

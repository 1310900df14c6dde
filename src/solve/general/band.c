#include "solve/general/band.h"

/* All the rows that differ only in the last man. */
static void find_apart_in_line(const general_shape *shape, const int32_t *squares, int last,
                               const uint64_t *restrict without, uint64_t *restrict apart)
{
    int men = shape->layout.ending.material.men, king = shape->layout.black_king;
    uint64_t vacant = stand_apart(shape, squares, last) ? ~UINT64_C(0) : 0;
    for (int man = 0; man < men; man++)
        if (man != king && man != last)
            vacant &= without[squares[man]];
    for (int32_t square = 0; square < shape->area; square++)
        apart[square] = vacant & without[square];
    for (int man = 0; man < men; man++)
        if (man != king && man != last)
            apart[squares[man]] = 0;
}

void band_find_apart(general_worker *worker, plane_men men, general_band band)
{
    const general_shape *shape = worker->crew->shape;
    int outer_dimensions = shape->layout.dimension_count - 1;
    uint64_t *apart = worker->apart;
    for (int32_t layer = band.first_layer; layer < band.end_layer; layer++)
        for (uint64_t *end = apart + shape->rows; apart < end; apart += shape->area) {
            find_apart_in_line(shape, men.squares, shape->layout.dimensions[outer_dimensions],
                               shape->without + (size_t)layer * (size_t)shape->area, apart);
            next_squares(shape, outer_dimensions, men.squares);
        }
}

static void add_moves_from(general_worker *worker, general_band band, int side, int first_man,
                           const uint64_t *targets)
{
    const general_shape *shape = worker->crew->shape;
    for (int man = first_man; man < shape->layout.ending.material.men; man++)
        if (shape->strides[man] && colour_of(shape, man) == side)
            shape->kernel->moves(
                worker->reach,
                (general_lines){targets, worker->apart, band.words, shape->strides[man]},
                &shape->routes[man], worker->tile);
}

void band_add_moves(general_worker *worker, general_band band, int side, const uint64_t *targets)
{
    add_moves_from(worker, band, side, 0, targets);
}

typedef struct attackers {
    int piece_count, pawn_target_count;
    int pieces[MNTB_MAX_MEN];
    int32_t pawn_targets[2 * MNTB_MAX_MEN];
} attackers;

static attackers attackers_of(const general_shape *shape, plane_men men, int side)
{
    const mntb_ending *ending = &shape->layout.ending;
    attackers found = {0};
    for (int man = 0; man < ending->material.men; man++) {
        int kind = ending->material.kinds[man];
        if (colour_of(shape, man) != side || kind == MNTB_KING)
            continue;
        if (kind != MNTB_PAWN)
            found.pieces[found.piece_count++] = man;
        for (int files = -1; kind == MNTB_PAWN && files <= 1; files += 2) {
            int32_t target = square_after(ending->board, men.squares[man], files, side ? -1 : 1);
            if (target >= 0)
                found.pawn_targets[found.pawn_target_count++] = target;
        }
    }
    return found;
}

/* The positions of a word in which the other side's king stands on the square. */
static inline uint64_t king_on(int32_t square, int side, int32_t white_king, int32_t layer)
{
    return side == MNTB_WHITE ? square_bit(square, layer) : 0 - (uint64_t)(square == white_king);
}

/* A side gives check where one of its pieces can move onto the other king. */
void band_find_legal(general_worker *worker, plane_men men, general_band band, int side_to_move,
                     uint64_t *legal)
{
    const general_shape *shape = worker->crew->shape;
    attackers own = attackers_of(shape, men, side_to_move);
    size_t word = 0;
    for (int32_t layer = band.first_layer; layer < band.end_layer; layer++)
        for (size_t end = word + shape->rows; word < end; word++, next_row(shape, men.squares)) {
            int32_t white_king = men.squares[0];
            uint64_t checks = shape->around[layer * shape->area + white_king], taken = 0;
            for (int i = 0; i < own.pawn_target_count; i++)
                checks |= king_on(own.pawn_targets[i], side_to_move, white_king, layer);
            for (int i = 0; i < own.piece_count; i++)
                taken |= king_on(men.squares[own.pieces[i]], side_to_move, white_king, layer);
            worker->reach[word] = checks;
            worker->targets[word] = taken;
        }
    add_moves_from(worker, band, side_to_move, 1, worker->targets);
    for (word = 0; word < band.words; word++)
        legal[word] = worker->apart[word] & ~worker->reach[word];
}

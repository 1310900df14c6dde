/* Builds the lookup tables from which a position's row is a sum of terms. They follow from the
 * ending alone, so a writer and a reader always agree on them. */
#include "table/codec/general/layout.h"

#include <string.h>

enum {
    USUAL_BLOCK_VALUES = 1 << 17, /* twice as many save 3% of a file, and double a cold probe */
    MAX_USUAL_BLOCK_VALUES = 1 << 18,
    MAX_BLOCKS = 1 << 28
};

static void assign_roles(mntb_general_layout *layout)
{
    mntb_material material = layout->ending.material;
    bool has_pawns = mntb_count_kind(material, MNTB_PAWN);
    layout->black_king = material.white_men;
    for (int man = 0; man < material.men; man++) {
        bool follows_its_like = man && mntb_men_are_alike(&layout->ending, man - 1, man);
        layout->first_alike[man] = follows_its_like ? layout->first_alike[man - 1] : (uint8_t)man;
        layout->has_like_men |= follows_its_like;
        if (material.kinds[man] == MNTB_PAWN)
            layout->pawns[layout->pawn_count++] = (uint8_t)man;
    }
    for (int man = material.men - 1; man >= !has_pawns; man--)
        if (material.kinds[man] != MNTB_PAWN && man != layout->black_king)
            layout->dimensions[layout->dimension_count++] = (uint8_t)man;
}

static void fill_images(mntb_general_layout *layout)
{
    mntb_board board = layout->ending.board;
    for (mntb_symmetry symmetry = 0; symmetry < MNTB_SYMMETRIES; symmetry++)
        for (int32_t square = 0; layout->symmetries >> symmetry & 1 && square < layout->area;
             square++)
            layout->images[(int32_t)symmetry * layout->area + square] = (uint16_t)mntb_square_index(
                board, mntb_reflect(board, symmetry, mntb_square_of(board, square)));
}

/* A square's home is the lowest-numbered square that a symmetry takes it to. Without pawns, each
 * home of White's king is a plane. */
static void number_homes(mntb_general_layout *layout)
{
    layout->sectors = 1;
    for (int32_t square = 0; square < layout->area; square++) {
        int32_t home = square;
        for (unsigned rest = layout->symmetries; rest; rest &= rest - 1) {
            mntb_symmetry symmetry = (mntb_symmetry)__builtin_ctz(rest);
            int32_t image = mntb_general_images(layout, symmetry)[square];
            if (image < home) {
                home = image;
                layout->ways_home[square] = 0;
            }
            layout->ways_home[square] |= (uint8_t)((image == home) << symmetry);
        }
        layout->number_of[square] = home == square ? (int32_t)layout->planes_per_sector : -1;
        if (home == square)
            layout->numbered[layout->planes_per_sector++] = (uint32_t)square;
    }
}

/* A pawn on a rank where none can stand gets some term, so that any position has a row. */
static void fill_terms(mntb_general_layout *layout, int32_t square)
{
    mntb_board board = layout->ending.board;
    size_t area = (size_t)layout->area;
    uint64_t *terms = layout->terms + square;
    uint64_t row_weight = 1 << MNTB_ROW_SHIFT, file_weight = UINT64_C(1) << MNTB_FILES_SHIFT;
    for (int i = layout->dimension_count; i--; row_weight *= area)
        terms[layout->dimensions[i] * area] = (uint64_t)square * row_weight;
    if (!layout->pawn_count)
        terms[0] = (uint64_t)layout->number_of[square] * row_weight;
    mntb_square at = mntb_square_of(board, square);
    for (int i = layout->pawn_count; i--; row_weight *= (uint64_t)layout->pawn_ranks) {
        bool is_black = layout->pawns[i] > layout->black_king;
        int steps = layout->pawn_ranks - (is_black ? board.ranks - 1 - at.rank : at.rank);
        terms[layout->pawns[i] * area] =
            (uint64_t)at.file * file_weight +
            (steps >= 0 && steps < layout->pawn_ranks ? (uint64_t)steps * row_weight : 0);
        file_weight *= (uint64_t)board.files;
    }
}

static uint32_t power(int32_t base, int exponent)
{
    uint32_t product = 1;
    while (exponent--)
        product *= (uint32_t)base;
    return product;
}

/* A list of the pawns' files has a sector if like pawns are in order in it, and its mirror image is
 * not a lesser list. */
static void number_sectors(mntb_general_layout *layout, uint32_t lists)
{
    uint32_t files = (uint32_t)layout->ending.board.files;
    memset(layout->ways_home, (int)layout->symmetries, (size_t)layout->area);
    layout->planes_per_sector = power(layout->pawn_ranks, layout->pawn_count);
    for (uint32_t list = 0; list < lists; list++) {
        int32_t squares[MNTB_MAX_MEN] = {0};
        for (uint32_t i = (uint32_t)layout->pawn_count, rest = list; i--; rest /= files)
            squares[layout->pawns[i]] = (int32_t)(rest % files);
        int men = layout->ending.material.men;
        bool is_first =
            mntb_sum_under(layout, squares, men, 0) >> MNTB_FILES_SHIFT == list &&
            (layout->symmetries == 1 ||
             mntb_sum_under(layout, squares, men, MNTB_MIRROR_FILES) >> MNTB_FILES_SHIFT >= list);
        layout->number_of[list] = is_first ? (int32_t)layout->sectors : -1;
        if (is_first)
            layout->numbered[layout->sectors++] = list;
    }
}

/* Where it can, a block holds a multiple of `area` rows, so that it can be transposed. */
static uint32_t usual_rows_per_block(uint32_t area)
{
    uint32_t rows = USUAL_BLOCK_VALUES / area;
    if (area * area > MAX_USUAL_BLOCK_VALUES)
        return rows;
    return rows < area ? area : rows - rows % area;
}

static bool cut_into_blocks(mntb_general_layout *layout, uint32_t rows_per_block)
{
    uint32_t area = (uint32_t)layout->area;
    layout->rows_per_block = rows_per_block ? rows_per_block : usual_rows_per_block(area);
    layout->rows_per_plane = 1;
    for (int i = 0; i < layout->dimension_count; i++)
        layout->rows_per_plane *= area;
    uint64_t blocks = (mntb_rows_per_sector(layout) - 1) / layout->rows_per_block + 1;
    layout->blocks_per_side = (uint32_t)blocks;
    return layout->rows_per_block <= MNTB_MAX_BLOCK_VALUES / area &&
           2 * blocks * layout->sectors <= MAX_BLOCKS;
}

mntb_status mntb_general_layout_init(mntb_general_layout *layout, const mntb_ending *ending,
                                     uint32_t rows_per_block)
{
    *layout = (mntb_general_layout){
        .ending = *ending,
        .area = mntb_area(ending->board),
        .symmetries = mntb_ending_symmetries(ending),
        .pawn_ranks = mntb_last_pawn_rank(&ending->variant->pawns, ending->board)};
    assign_roles(layout);
    size_t area = (size_t)layout->area;
    size_t numbers = layout->pawn_count ? power(ending->board.files, layout->pawn_count) : area;
    layout->images = calloc(MNTB_SYMMETRIES * area, sizeof *layout->images);
    layout->ways_home = calloc(area, sizeof *layout->ways_home);
    layout->terms = calloc(ending->material.men * area, sizeof *layout->terms);
    layout->number_of = calloc(numbers, sizeof *layout->number_of);
    layout->numbered = calloc(numbers, sizeof *layout->numbered);
    mntb_status status = MNTB_OUT_OF_MEMORY;
    if (layout->images && layout->ways_home && layout->terms && layout->number_of &&
        layout->numbered) {
        fill_images(layout);
        if (!layout->pawn_count)
            number_homes(layout);
        for (int32_t square = 0; square < layout->area; square++)
            fill_terms(layout, square);
        if (layout->pawn_count)
            number_sectors(layout, (uint32_t)numbers);
        status = cut_into_blocks(layout, rows_per_block) ? MNTB_OK : MNTB_OVER_LIMIT;
    }
    if (status != MNTB_OK)
        mntb_general_layout_free(layout);
    return status;
}

void mntb_general_layout_free(mntb_general_layout *layout)
{
    free(layout->images);
    free(layout->ways_home);
    free(layout->terms);
    free(layout->number_of);
    free(layout->numbered);
    *layout = (mntb_general_layout){0};
}

uint32_t mntb_rows_in_block(const mntb_general_layout *layout, uint32_t block)
{
    uint64_t before = (uint64_t)(block % layout->blocks_per_side) * layout->rows_per_block;
    uint64_t left = mntb_rows_per_sector(layout) - before;
    return left < layout->rows_per_block ? (uint32_t)left : layout->rows_per_block;
}

bool mntb_place_plane(const mntb_general_layout *layout, uint32_t sector, uint32_t plane,
                      int32_t squares[MNTB_MAX_MEN])
{
    if (!layout->pawn_count) {
        squares[0] = (int32_t)layout->numbered[plane];
        return true;
    }
    mntb_board board = layout->ending.board;
    uint32_t list = layout->numbered[sector], later_key = 0;
    bool possible = true;
    for (int i = layout->pawn_count; i--;) {
        int pawn = layout->pawns[i];
        uint32_t file = list % (uint32_t)board.files, steps = plane % (uint32_t)layout->pawn_ranks;
        list /= (uint32_t)board.files;
        plane /= (uint32_t)layout->pawn_ranks;
        int rank = layout->pawn_ranks - (int)steps;
        squares[pawn] =
            (pawn > layout->black_king ? board.ranks - 1 - rank : rank) * board.files + (int)file;
        for (int j = i + 1; j < layout->pawn_count; j++)
            possible &= squares[layout->pawns[j]] != squares[pawn];
        uint32_t key = file << 16 | steps;
        if (i + 1 < layout->pawn_count && layout->first_alike[layout->pawns[i + 1]] <= pawn)
            possible &= key < later_key;
        later_key = key;
    }
    return possible;
}

void mntb_place_row(const mntb_general_layout *layout, uint64_t row, int32_t squares[MNTB_MAX_MEN])
{
    for (int i = layout->dimension_count; i--; row /= (uint64_t)layout->area)
        squares[layout->dimensions[i]] = (int32_t)(row % (uint64_t)layout->area);
}

#include "probe_picture.h"

#include "base/error.h"
#include "notation/unicode.h"

#include <stdio.h>
#include <strings.h>

/* A lone letter tells the colour, as in a FEN. */
static bool is_named(const mntb_variant *variant, mntb_piece piece, const char *name)
{
    char letter = mntb_fen_letter(variant, piece.colour, piece.kind), words[64];
    mntb_name square = mntb_square_name(piece.square);
    const char *kind = mntb_piece_name(variant, piece.kind);
    snprintf(words, sizeof words, "%s %s", mntb_colour_name(piece.colour), kind);
    return (name[0] == letter && !name[1]) || !strcasecmp(name, square.text) ||
           (to_lower(name[0]) == to_lower(letter) && !strcasecmp(name + 1, square.text)) ||
           !strcasecmp(name, kind) || !strcasecmp(name, words);
}

static mntb_status find_piece(const mntb_position *position, const char *name, int32_t *found,
                              mntb_error *error)
{
    int count = 0;
    for (int i = 0; i < position->piece_count; i++)
        if (is_named(mntb_variant_of(position), position->pieces[i], name)) {
            *found = i;
            count++;
        }
    if (count == 1)
        return MNTB_OK;
    return MNTB_FAIL(error, MNTB_INVALID_ARGUMENT,
                     "--heat: '%s' names %s of the position; give its square, such as %s",
                     mntb_excerpt_of((mntb_span){name, name + strlen(name)}).text,
                     count ? "more than one piece" : "no piece",
                     mntb_square_name(position->pieces[0].square).text);
}

/* The position itself may have needed no table. */
static mntb_status read_heat(const query_tables *tables, const mntb_position *position, int piece,
                             int32_t *plies, mntb_error *error)
{
    size_t squares = (size_t)mntb_area(position->board);
    mntb_status status =
        mntb_probe_slice(tables->tablebase, position, piece, plies, squares, error);
    if (status != MNTB_MISSING_TABLE)
        return status;
    mntb_status solved = query_solve_with_bar(tables, position, error);
    return mntb_probe_slice(tables->tablebase, position, piece, plies, squares,
                            solved ? NULL : error);
}

mntb_status probe_write_picture(mntb_buffer *out, const query_tables *tables,
                                const mntb_position *position, const move_ranking *ranking,
                                const char *heat, mntb_diagram_style style, mntb_error *error)
{
    mntb_diagram diagram = {.position = position,
                            .arrow = ranking->count ? &ranking->moves[0].move : NULL};
    size_t squares = (size_t)mntb_area(position->board);
    int32_t *plies = heat ? calloc(squares, sizeof *plies) : NULL;
    if (heat && !plies)
        return mntb_no_memory(error, "the heat map");
    mntb_status status = heat ? find_piece(position, heat, &diagram.lifted, error) : MNTB_OK;
    if (heat && status == MNTB_OK)
        status = read_heat(tables, position, diagram.lifted, plies, error);
    diagram.plies = plies;
    if (status == MNTB_OK)
        mntb_write_picture(out, &diagram, style);
    free(plies);
    return status;
}

#include "shapes.h"

#include "generate/on_demand.h"
#include "rules.h"

#include <string.h>

void json_push(json_t **array, json_t *item)
{
    if (json_array_append_new(*array, item) == 0)
        return;
    json_decref(*array);
    *array = NULL;
}

json_t *json_join(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *json_message(const char *text)
{
    json_t *message = json_string(text);
    char *ascii = message ? NULL : strdup(text);
    if (!ascii)
        return message;
    for (char *c = ascii; *c; c++)
        if ((unsigned char)*c > '~')
            *c = '?';
    message = json_string(ascii);
    free(ascii);
    return message;
}

json_t *json_square(mntb_square square)
{
    return json_pack("{si si}", "file", square.file, "rank", square.rank);
}

json_t *json_value(mntb_value value)
{
    static const char *const names[] = {"loss", "draw", "win"};
    return json_pack("{ss so}", "outcome", names[value.outcome - MNTB_LOSS], "plies",
                     value.outcome == MNTB_DRAW ? json_null() : json_integer(value.plies));
}

json_t *json_fen(const mntb_position *position)
{
    mntb_buffer fen = {0};
    mntb_write_fen(&fen, position);
    json_t *text = fen.failed ? NULL : json_stringn((const char *)fen.bytes, fen.size);
    mntb_buffer_free(&fen);
    return text;
}

json_t *json_position(const mntb_position *position)
{
    json_t *pieces = json_array();
    for (int i = 0; i < position->piece_count; i++) {
        mntb_piece piece = position->pieces[i];
        char letter = mntb_fen_letter(mntb_variant_of(position), piece.colour, piece.kind);
        json_push(&pieces, json_pack("{ss# si si}", "letter", &letter, 1, "file", piece.square.file,
                                     "rank", piece.square.rank));
    }
    return json_pack("{so si si ss si so}", "fen", json_fen(position), "files",
                     position->board.files, "ranks", position->board.ranks, "turn",
                     position->side_to_move == MNTB_WHITE ? "w" : "b", "move_number",
                     position->move_number > 0 ? position->move_number : 1, "pieces", pieces);
}

json_t *json_material(const mntb_ending *ending)
{
    return json_string(mntb_spell_material(ending->material, ending->variant).text);
}

json_t *json_command(const exchange *request, const mntb_ending *ending)
{
    rules_options rules = rules_as_options(request, ending->variant);
    return json_message(on_demand_command_for(ending, rules.text).text);
}

json_t *json_step(mntb_position *position, mntb_move move)
{
    mntb_move_text uci = mntb_move_to_uci(position, move), san = mntb_move_san(position, move);
    mntb_make_move(position, move);
    const char *letter = &mntb_variant_of(position)->letters[move.promotion];
    json_t *step =
        json_pack("{ss ss so so so}", "uci", uci.text, "san", san.text, "from",
                  json_square(move.from), "to", json_square(move.to), "fen", json_fen(position));
    return move.promotion ? json_join(step, json_pack("{ss#}", "promotion", letter, 1)) : step;
}

#include "shapes.h"

#include "cli/rules.h"
#include "generate/on_demand.h"
#include "notation/pgn.h"
#include "rules.h"

json_t *json_join(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *json_square(mntb_square square)
{
    return json_pack("{si si}", "file", square.file, "rank", square.rank);
}

json_t *json_assessment(const mntb_assessment *assessment)
{
    mntb_value value = assessment->value;
    bool has_plies = assessment->known & MNTB_KNOWN_PLIES && value.outcome != MNTB_DRAW;
    return json_pack(
        "{ss so ss so}", "outcome", assessment->known ? cli_outcome_name(value.outcome) : "unknown",
        "plies", has_plies ? json_integer(value.plies) : json_null(), "result",
        mntb_result_name(assessment->result), "dtz",
        assessment->known & MNTB_KNOWN_DTZ ? json_integer(assessment->dtz) : json_null());
}

json_t *json_position(const mntb_position *position)
{
    json_t *pieces = json_array();
    for (int i = 0; i < position->piece_count; i++) {
        mntb_piece piece = position->pieces[i];
        char letter = mntb_fen_letter(mntb_variant_of(position), piece.colour, piece.kind);
        cli_json_push(&pieces, json_pack("{ss# si si}", "letter", &letter, 1, "file",
                                         piece.square.file, "rank", piece.square.rank));
    }
    return json_pack("{so si si ss si so}", "fen", cli_json_fen(position), "files",
                     position->board.files, "ranks", position->board.ranks, "turn",
                     position->side_to_move == MNTB_WHITE ? "w" : "b", "move_number",
                     position->move_number > 0 ? position->move_number : 1, "pieces", pieces);
}

json_t *json_material(const mntb_ending *ending)
{
    return json_string(mntb_spell_material(ending->material, ending->variant).text);
}

json_t *json_own_board(const mntb_variant *variant)
{
    mntb_board board = variant->board;
    return board.files ? json_pack("{si si}", "files", board.files, "ranks", board.ranks)
                       : json_pack("{sn sn}", "files", "ranks");
}

/* As in the name of an ending: the king, the more mobile pieces, and the pawn. */
static bool comes_before(const mntb_variant *variant, int kind, int other)
{
    if (kind == MNTB_KING || other == MNTB_PAWN)
        return true;
    return kind != MNTB_PAWN && other != MNTB_KING &&
           mntb_compare_movements(&variant->movements[kind], &variant->movements[other]) < 0;
}

static json_t *json_pieces(const mntb_variant *variant)
{
    int kinds[MNTB_KINDS], count = 0;
    for (int kind = MNTB_PAWN; kind < MNTB_KINDS; kind++) {
        if (!rules_offer_piece(variant, kind))
            continue;
        int at = count++;
        for (; at && comes_before(variant, kind, kinds[at - 1]); at--)
            kinds[at] = kinds[at - 1];
        kinds[at] = kind;
    }
    json_t *pieces = json_array();
    for (int i = 0; i < count; i++)
        cli_json_push(&pieces, json_pack("{ss# ss}", "letter", &variant->letters[kinds[i]], 1,
                                         "name", mntb_piece_name(variant, kinds[i])));
    return pieces;
}

json_t *json_rules(const exchange *request, const mntb_variant *variant)
{
    const char *rule = exchange_parameter(request, "rule").text;
    return json_join(json_pack("{so ss ss so}", "variant",
                               cli_json_text(variant->name ? variant->name : ""), "fairy",
                               rules_fairies(request, variant), "rule", rule ? rule : "", "pieces",
                               json_pieces(variant)),
                     json_own_board(variant));
}

json_t *json_command(const exchange *request, const mntb_ending *ending)
{
    rules_options rules = rules_as_options(request, ending->variant);
    return cli_json_text(on_demand_command_for(ending, rules.text).text);
}

json_t *json_step(const mntb_position *position, mntb_move move)
{
    mntb_move_text uci = {"0000"}, san = {"--"};
    if (!mntb_is_null_move(move)) {
        uci = mntb_move_to_uci(position, move);
        san = mntb_move_san(position, move);
    }
    mntb_position next = *position;
    mntb_play_ply(&next, move);
    const char *letter = &mntb_variant_of(position)->letters[move.promotion];
    json_t *step =
        json_pack("{ss ss so so so}", "uci", uci.text, "san", san.text, "from",
                  json_square(move.from), "to", json_square(move.to), "fen", cli_json_fen(&next));
    return move.promotion ? json_join(step, json_pack("{ss#}", "promotion", letter, 1)) : step;
}

json_t *json_verdict(move_verdict verdict)
{
    json_t *mark = json_pack("{ss*}", "mark", mark_symbol(verdict.mark));
    return verdict.cost ? json_join(mark, json_pack("{si}", "cost", verdict.cost)) : mark;
}

json_t *json_end(game_end end)
{
    return json_pack("{ss*}", "end", game_end_name(end));
}

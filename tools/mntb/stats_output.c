#include "stats_output.h"

#include "cli/json.h"

void stats_put_table(cli_rows *rows, const table_view *view, const cli_rules *rules)
{
    const mntb_ending *ending = &view->ending;
    cli_put_board(rows, ending->board);
    cli_put_text(rows, "material", mntb_spell_material(ending->material, ending->variant).text);
    if (view->is_dtz)
        cli_put_rule(rows, view_rule(view));
    cli_put_variant(rows, rules, ending->variant);
}

json_t *stats_longest_fen(const table_view *view, int winner)
{
    if (view->counts->wins[winner].longest_plies < 0)
        return json_null();
    mntb_position position = view_longest_win(view, winner);
    return cli_json_fen(&position);
}

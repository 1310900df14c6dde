#include "solve_output.h"

#include "cli/json.h"
#include "cli/report.h"

static const solution_move *next_sibling(const solution_move *node)
{
    return node + 1 + node->descendants;
}

static const solution_move *end_of(const solution_tree *tree)
{
    return tree->size ? tree->moves + tree->size : tree->moves;
}

static mntb_position position_after(mntb_position position, const solution_move *node)
{
    if (node->is_pass) {
        position.side_to_move = (uint8_t)mntb_opponent(position.side_to_move);
        position.en_passant = mntb_square_at(0, 0);
    } else {
        mntb_make_move(&position, node->move);
    }
    return position;
}

/* 0 if no key is known. */
static int shortest_mate(const solution *found)
{
    return found->keys ? found->tree.moves[0].mate_in : 0;
}

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

/* A defence with one continuation shares its line. Moves count from the key, whoever makes it. */
static void print_variation(const mntb_position *position, const solution_move *node, int ply,
                            bool in_threat)
{
    bool defence = ply % 2;
    if (node->is_pass)
        fputs("threat:", stdout);
    else
        printf("%d%s%s", ply / 2 + 1, defence ? "..." : ".",
               mntb_move_san(position, node->move).text);
    if (!defence && node->mate_in > 1 && (ply == 0 || !node->descendants))
        printf("  (mate in %d)", node->mate_in);
    in_threat |= node->is_pass;
    if (defence && node->replies > 1 && !in_threat)
        fputs(node->is_short ? "  (dual in a short variation)" : "  (dual)", stdout);

    mntb_position next = position_after(*position, node);
    for (const solution_move *reply = node + 1; reply < next_sibling(node);
         reply = next_sibling(reply)) {
        if (defence && node->replies == 1)
            putchar(' ');
        else
            printf("\n%*s", 2 * (ply + 1), "");
        print_variation(&next, reply, ply + 1, in_threat);
    }
}

static void print_findings(const solve_answer *result)
{
    const solution *found = &result->found;
    int moves = result->request.moves, shortest = shortest_mate(found);
    const solution_tree *tree = &found->tree;
    if (found->searched < moves)
        printf("Undecided: the time ran out in the search for mate in %d; %s.\n",
               found->searched + 1, found->keys ? "there may be more keys" : "there may be one");
    else if (!found->keys)
        printf("No mate in %d.\n", moves);
    else if (found->keys == 1)
        printf("Mate in %d, with one key.\n", shortest);
    if (found->keys > 1)
        printf("Cooked: %d keys.\n", found->keys);
    if (shortest && shortest < moves)
        printf("Shorter mate: in %d move%s, not %d.\n", shortest, plural(shortest), moves);
    if (!found->keys)
        return;

    if (tree->depth < moves)
        printf("Variations and duals are given up to move %d only (%s).\n", tree->depth,
               found->timed_out ? "the time ran out" : "see --depth");
    if (tree->depth > 1)
        printf("Duals: %d in full-length variations, %d in short ones.\n", tree->duals,
               tree->short_duals);
}

int solve_print_text(const solve_answer *result)
{
    if (!problem_print(&result->posed))
        return cli_no_memory();
    const solution_tree *tree = &result->found.tree;
    for (const solution_move *key = tree->moves; key != end_of(tree); key = next_sibling(key)) {
        print_variation(&result->posed.position, key, 0, false);
        fputs(key->descendants || next_sibling(key) == end_of(tree) ? "\n\n" : "\n", stdout);
    }
    print_findings(result);
    return EXIT_DONE;
}

static json_t *attacks_json(const mntb_position *position, const solution_move *first,
                            const solution_move *end);

static json_t *continuations_json(const mntb_position *position, const solution_move *defence)
{
    mntb_position next = position_after(*position, defence);
    return attacks_json(&next, defence + 1, next_sibling(defence));
}

static json_t *attack_json(const mntb_position *position, const solution_move *node)
{
    mntb_position next = position_after(*position, node);
    const solution_move *reply = node + 1, *end = next_sibling(node);
    bool threatens = reply < end && reply->is_pass;
    json_t *threats = threatens ? continuations_json(&next, reply) : json_array();
    json_t *defences = json_array();
    for (reply = threatens ? next_sibling(reply) : reply; reply < end; reply = next_sibling(reply))
        cli_json_push(&defences,
                      json_pack("{ss ss sb sb so}", "san", mntb_move_san(&next, reply->move).text,
                                "uci", mntb_move_to_uci(&next, reply->move).text, "dual",
                                reply->replies > 1, "short", reply->is_short, "continuations",
                                continuations_json(&next, reply)));
    return json_pack("{ss ss si so so}", "san", mntb_move_san(position, node->move).text, "uci",
                     mntb_move_to_uci(position, node->move).text, "moves", node->mate_in, "threats",
                     threats, "defences", defences);
}

static json_t *attacks_json(const mntb_position *position, const solution_move *first,
                            const solution_move *end)
{
    json_t *attacks = json_array();
    for (const solution_move *node = first; node != end; node = next_sibling(node))
        cli_json_push(&attacks, attack_json(position, node));
    return attacks;
}

static const char *verdict_of(const solve_answer *result)
{
    const solution *found = &result->found;
    if (found->keys && shortest_mate(found) < result->request.moves)
        return "short";
    if (found->keys > 1)
        return "cooked";
    if (found->searched < result->request.moves)
        return "undecided";
    return found->keys ? "sound" : "no-mate";
}

/* TSV has the keys alone, with spaces between them. */
static void put_keys(cli_rows *rows, const char *name, const solve_answer *result,
                     mntb_move_text (*write)(const mntb_position *, mntb_move))
{
    const solution_tree *tree = &result->found.tree;
    mntb_buffer keys = {0};
    for (const solution_move *key = tree->moves; key != end_of(tree); key = next_sibling(key))
        mntb_buffer_format(&keys, "%s%s", keys.size ? " " : "",
                           write(&result->posed.position, key->move).text);
    rows->values.failed |= keys.failed;
    cli_put_text(rows, name, keys.failed ? NULL : (const char *)keys.bytes);
    mntb_buffer_free(&keys);
}

void solve_put(cli_rows *rows, const solve_answer *result)
{
    const solution *found = &result->found;
    const solution_tree *tree = &found->tree;
    problem_put(rows, &result->posed);
    cli_put_number(rows, "moves", result->request.moves);
    cli_put_text(rows, "verdict", verdict_of(result));
    cli_put_flag(rows, "timed_out", found->timed_out);
    cli_put_number(rows, "searched_moves", found->searched);
    cli_put_optional(rows, "shortest_moves", found->keys, shortest_mate(found));
    cli_put_number(rows, "depth", tree->depth);
    cli_put_number(rows, "duals", tree->duals);
    cli_put_number(rows, "short_duals", tree->short_duals);
    if (rows->format == FORMAT_JSON) {
        cli_put_json(rows, "keys",
                     attacks_json(&result->posed.position, tree->moves, end_of(tree)));
    } else {
        put_keys(rows, "keys", result, mntb_move_san);
        put_keys(rows, "uci", result, mntb_move_to_uci);
    }
}

/* mntb solve: a direct mate, with every key and its variations. */
#include "cli/deadline.h"
#include "cli/json.h"
#include "cli/report.h"
#include "commands.h"
#include "directmate/solution.h"
#include "problem.h"

static const cli_usage usage = {
    "mntb solve POSITION --mate N [OPTION...]",
    "Finds every way for the side to move to mate in at most N moves, with any material, and\n"
    "reports shorter mates, second keys and duals. A piece list may castle if king and rook are\n"
    "at home. Exits with 1 if there is no mate in N, and with 4 if the time runs out.",
    "mntb solve 'White: Ke1; Rh1; Ng3; Nf5; e2; h3 Black: Kg2; f3' --mate 2", 1, CLI_ANY};

/* The most moves in the variations, without --depth and with it. */
enum {
    USUAL_TREE_SIZE = 20000,
    LARGEST_TREE_SIZE = 500000
};

typedef struct answer {
    problem posed;
    solution_request request;
    solution found;
} answer;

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

static void print_findings(const answer *result)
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

static int print_text(const answer *result)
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
        defences = cli_json_append(
            defences,
            json_pack("{ss ss sb sb so}", "san", mntb_move_san(&next, reply->move).text, "uci",
                      mntb_move_uci(reply->move).text, "dual", reply->replies > 1, "short",
                      reply->is_short, "continuations", continuations_json(&next, reply)));
    return json_pack("{ss ss si so so}", "san", mntb_move_san(position, node->move).text, "uci",
                     mntb_move_uci(node->move).text, "moves", node->mate_in, "threats", threats,
                     "defences", defences);
}

static json_t *attacks_json(const mntb_position *position, const solution_move *first,
                            const solution_move *end)
{
    json_t *attacks = json_array();
    for (const solution_move *node = first; node != end; node = next_sibling(node))
        attacks = cli_json_append(attacks, attack_json(position, node));
    return attacks;
}

static const char *verdict_of(const answer *result)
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

static int print_json(const answer *result)
{
    const solution *found = &result->found;
    const solution_tree *tree = &found->tree;
    return cli_print_json(problem_json(
        &result->posed,
        json_pack("{si ss sb si so si si si so}", "moves", result->request.moves, "verdict",
                  verdict_of(result), "timed_out", found->timed_out, "searched_moves",
                  found->searched, "shortest_moves",
                  found->keys ? json_integer(shortest_mate(found)) : json_null(), "depth",
                  tree->depth, "duals", tree->duals, "short_duals", tree->short_duals, "keys",
                  attacks_json(&result->posed.position, tree->moves, end_of(tree)))));
}

static mntb_status read_moves(const char *text, void *target, mntb_error *error)
{
    int64_t moves = 0;
    mntb_status status = cli_read_integer(text, 1, SEARCH_MAX_MOVES, &moves, error);
    *(int *)target = (int)moves;
    return status;
}

static int solve(answer *result, cli_deadline *deadline, cli_format format)
{
    solution_request *request = &result->request;
    request->most_size = request->depth ? LARGEST_TREE_SIZE : USUAL_TREE_SIZE;
    if (!request->depth || request->depth > request->moves)
        request->depth = request->moves;
    request->progress = cli_deadline_start(deadline);
    mntb_error error;
    mntb_status status = solution_find(&result->posed.position, request, &result->found, &error);
    cli_progress_clear(&deadline->progress);
    if (status != MNTB_OK)
        return cli_fail(&error);
    if (request->most_size == LARGEST_TREE_SIZE && !result->found.timed_out &&
        result->found.tree.depth < request->depth)
        cli_note("--depth %d would pass the limit of %d moves in the variations", request->depth,
                 LARGEST_TREE_SIZE);

    int code = format == FORMAT_JSON ? print_json(result) : print_text(result);
    free(result->found.tree.moves);
    if (code != EXIT_DONE)
        return code;
    return result->found.timed_out ? EXIT_UNDECIDED : result->found.keys ? EXIT_DONE : EXIT_REFUTED;
}

int run_solve(int argc, char **argv)
{
    answer result = {0};
    cli_deadline deadline = {0};
    cli_format_choice format = {FORMAT_TEXT, FORMAT_TEXT | FORMAT_JSON};
    const cli_option options[] = {
        {"mate", "N", "the number of moves, from 1 to 100", read_moves, &result.request.moves},
        query_board_option(&result.posed.read_options),
        problem_castling_option(&result.posed),
        {"depth", "D", "follow variations to move D (default: to mate, if they are not too many)",
         read_moves, &result.request.depth},
        {"time-limit", "S", "stop after S seconds", cli_read_seconds, &deadline.seconds},
        {"format", "F", "text (default) or json", cli_read_format, &format},
        {0}};
    cli_arguments arguments;
    if (!cli_parse(&usage, options, argc, argv, &arguments))
        return arguments.exit_code;
    if (!result.request.moves)
        return cli_bad_input("say in how many moves, as in --mate 2");
    mntb_error error;
    if (problem_read(&result.posed, &arguments, &error) != MNTB_OK)
        return cli_fail(&error);
    return solve(&result, &deadline, format.chosen);
}

/* A castling right lasts while other men move, for any number of plies and round any cycle.
 *
 * A node's `most` is always a mate that the attacker can force. A pass tries to show that the root
 * has none quicker: that it holds out for a goal of so many plies. The attacker's node holds out if
 * all its children do, and the defender's if one does; one that the pass has already entered is
 * taken to. Where that fails, `most` falls, and another pass is needed. A pass in which nothing
 * falls has found a defence against everything, so the root's `most` is exact. */
#include "probe/castling_search.h"

#include "base/error.h"
#include "chess/rules.h"
#include "probe/castling_graph.h"
#include "probe/value.h"

/* A draw is proved by wandering through many positions, too many for recursion. */
typedef struct search_frame {
    uint32_t node, next_child;
} search_frame;

typedef struct castling_search {
    mntb_castling_graph graph;
    mntb_buffer stack;
    uint32_t pass;
    bool has_fallen;
} castling_search;

static int32_t goal_of_children(const mntb_node *node)
{
    return node->goal - (node->goal != MNTB_NEVER);
}

static bool holds_out(const castling_search *search, const mntb_node *node, int32_t goal)
{
    return node->least >= goal ||
           (node->most >= goal && node->pass == search->pass && node->goal >= goal);
}

static bool is_undecided(const castling_search *search, const mntb_node *node, int32_t goal)
{
    return node->most >= goal && !holds_out(search, node, goal);
}

/* Going back to what the pass has seen keeps the graph small. */
static bool has_known_defence(const castling_search *search, const mntb_node *node)
{
    const mntb_castling_graph *graph = &search->graph;
    for (uint32_t i = 0; node->key.side_to_move != graph->attacker && i < node->children; i++)
        if (holds_out(search, mntb_node_at(graph, mntb_children_of(graph, node)[i]),
                      goal_of_children(node)))
            return true;
    return false;
}

static mntb_status enter(castling_search *search, uint32_t number, int32_t goal, mntb_error *error)
{
    mntb_node *node = mntb_node_at(&search->graph, number);
    int32_t most = node->most;
    node->pass = search->pass;
    node->goal = goal;
    mntb_status status =
        node->is_expanded ? MNTB_OK : mntb_expand_node(&search->graph, number, error);
    node = mntb_node_at(&search->graph, number);
    search->has_fallen |= node->most < most;
    if (status || node->most < goal || node->least >= goal || has_known_defence(search, node))
        return status;
    mntb_buffer_append(&search->stack, &(search_frame){number, 0}, sizeof(search_frame));
    return search->stack.failed ? mntb_no_memory(error, "a search of castling rights") : MNTB_OK;
}

static int32_t longest_defence(const mntb_castling_graph *graph, const mntb_node *node)
{
    int32_t longest = node->least;
    for (uint32_t i = 0; i < node->children; i++) {
        int32_t plies = mntb_ply_later(mntb_node_at(graph, mntb_children_of(graph, node)[i])->most);
        longest = plies > longest ? plies : longest;
    }
    return longest;
}

/* Goes through the children of the node on top, until it must enter one or is done. */
static mntb_status advance(castling_search *search, mntb_error *error)
{
    mntb_castling_graph *graph = &search->graph;
    search_frame *frame = (search_frame *)(search->stack.bytes + search->stack.size) - 1;
    mntb_node *node = mntb_node_at(graph, frame->node);
    bool attacker_moves = node->key.side_to_move == graph->attacker;
    int32_t goal = goal_of_children(node), most = node->most;
    for (; frame->next_child < node->children; frame->next_child++) {
        uint32_t number = mntb_children_of(graph, node)[frame->next_child];
        const mntb_node *child = mntb_node_at(graph, number);
        if (is_undecided(search, child, goal))
            return enter(search, number, goal, error);
        if (attacker_moves && child->most < goal)
            node->most = child->most + 1;
        if (attacker_moves == (child->most < goal))
            break;
    }
    if (!attacker_moves && frame->next_child == node->children)
        node->most = longest_defence(graph, node);
    search->has_fallen |= node->most < most;
    search->stack.size -= sizeof *frame;
    return MNTB_OK;
}

static mntb_status plies_to_mate(mntb_tablebase *tablebase, const mntb_position *position,
                                 int attacker, int32_t *plies, mntb_error *error)
{
    castling_search search = {{.tablebase = tablebase, .root = position, .attacker = attacker},
                              .has_fallen = true};
    mntb_status status = mntb_add_root(&search.graph, error);
    while (!status && search.has_fallen) {
        search.has_fallen = false;
        search.pass++;
        const mntb_node *root = mntb_node_at(&search.graph, 0);
        *plies = root->most;
        if (is_undecided(&search, root, *plies))
            status = enter(&search, 0, *plies, error);
        while (!status && search.stack.size)
            status = advance(&search, error);
    }
    mntb_free_castling_graph(&search.graph);
    mntb_buffer_free(&search.stack);
    return status;
}

mntb_status mntb_allow_for_castling(mntb_tablebase *tablebase, const mntb_position *position,
                                    mntb_value *value, mntb_error *error)
{
    mntb_position root = *position;
    root.castling &= (uint8_t)mntb_possible_castling(position);
    if (!root.castling)
        return MNTB_OK;
    int favourite = position->side_to_move ^ (value->outcome == MNTB_LOSS);
    int32_t plies = MNTB_NEVER;
    mntb_status status = plies_to_mate(tablebase, &root, favourite, &plies, error);
    if (!status && plies == MNTB_NEVER)
        status = plies_to_mate(tablebase, &root, mntb_opponent(favourite), &plies, error);
    *value = mntb_value_of_plies(plies == MNTB_NEVER ? MNTB_SLICE_DRAW : plies);
    return status;
}

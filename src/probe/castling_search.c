/* The distance of a position with castling rights, to mate or to zeroing. A right lasts while other
 * men move, for any number of plies and round any cycle, so no search of fixed depth would do.
 *
 * A node's `most` is always a distance that the attacker can force. A pass tries to show that the
 * root has none shorter: that it "holds out" for a goal of so many plies. The attacker's node holds
 * out if all its children do, and the defender's if one does. A node that the pass has already
 * entered is assumed to hold out, since repeating a position favours the defender. Where a node
 * does not hold out, its `most` falls, and another pass is needed. A pass in which nothing falls
 * has found a defence against everything, so the root's `most` is exact. */
#include "base/error.h"
#include "chess/rules.h"
#include "probe/castling_graph.h"
#include "probe/lookup.h"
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

/* The least distance of the child that gives the node its goal: the inverse of mntb_distance_by. */
static int32_t goal_of_child(const mntb_node *node, mntb_edge edge, const mntb_node *child)
{
    if (!edge.zeroing)
        return node->goal - (node->goal != MNTB_NEVER);
    return node->goal <= 1 ? 0 : node->goal <= node->horizon + 1 ? child->horizon + 1 : MNTB_NEVER;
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

/* The defender first tries moves to nodes that already hold out, which keeps the graph small. */
static bool has_known_defence(const castling_search *search, const mntb_node *node)
{
    const mntb_castling_graph *graph = &search->graph;
    for (uint32_t i = 0; node->key.side_to_move != graph->attacker && i < node->children; i++) {
        mntb_edge edge = mntb_edges_of(graph, node)[i];
        const mntb_node *child = mntb_node_at(graph, edge.child);
        if (holds_out(search, child, goal_of_child(node, edge, child)))
            return true;
    }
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
        mntb_edge edge = mntb_edges_of(graph, node)[i];
        const mntb_node *child = mntb_node_at(graph, edge.child);
        int32_t plies = mntb_distance_by(node, edge.zeroing, child->most, child->horizon);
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
    int32_t most = node->most;
    for (; frame->next_child < node->children; frame->next_child++) {
        mntb_edge edge = mntb_edges_of(graph, node)[frame->next_child];
        const mntb_node *child = mntb_node_at(graph, edge.child);
        int32_t goal = goal_of_child(node, edge, child);
        if (is_undecided(search, child, goal))
            return enter(search, edge.child, goal, error);
        if (attacker_moves && child->most < goal)
            node->most = mntb_distance_by(node, edge.zeroing, child->most, child->horizon);
        if (attacker_moves == (child->most < goal))
            break;
    }
    if (!attacker_moves && frame->next_child == node->children)
        node->most = longest_defence(graph, node);
    search->has_fallen |= node->most < most;
    search->stack.size -= sizeof *frame;
    return MNTB_OK;
}

static mntb_status plies_to_win(mntb_tablebase *tablebase, const mntb_position *position,
                                mntb_count_rule rule, int attacker, int32_t *plies,
                                mntb_error *error)
{
    castling_search search = {
        {.tablebase = tablebase, .root = position, .rule = rule, .attacker = attacker},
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
                                    mntb_count_rule rule, mntb_value *value, mntb_error *error)
{
    mntb_position root = *position;
    root.castling &= (uint8_t)mntb_possible_castling(position);
    if (!root.castling)
        return MNTB_OK;
    int winner = position->side_to_move ^ (value->outcome == MNTB_LOSS);
    int32_t plies = MNTB_NEVER;
    mntb_status status = plies_to_win(tablebase, &root, rule, winner, &plies, error);
    if (!status && plies == MNTB_NEVER) {
        winner = mntb_opponent(winner);
        status = plies_to_win(tablebase, &root, rule, winner, &plies, error);
    }
    *value = plies == MNTB_NEVER
                 ? mntb_value_of_plies(MNTB_SLICE_DRAW)
                 : (mntb_value){winner == position->side_to_move ? MNTB_WIN : MNTB_LOSS, plies};
    return status;
}

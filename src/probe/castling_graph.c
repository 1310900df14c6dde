/* Nodes are kept in a hash table, so each position is looked up and expanded once. Their bounds
 * only ever narrow. */
#include "probe/castling_graph.h"

#include "base/error.h"
#include "chess/counting.h"
#include "probe/lookup.h"
#include "table/container/checksum.h"

enum {
    MAX_NODES = 1 << 21,
    MAX_EDGES = 1 << 25,
    FIRST_SLOTS = 256
};

static mntb_node_key key_of(const mntb_position *position)
{
    mntb_node_key key = {.en_passant = position->en_passant,
                         .piece_count = (uint16_t)position->piece_count,
                         .side_to_move = position->side_to_move,
                         .castling = position->castling};
    memcpy(key.pieces, position->pieces, key.piece_count * sizeof *key.pieces);
    memcpy(key.rook_files, position->rook_files, sizeof key.rook_files);
    return key;
}

static mntb_position position_of(const mntb_castling_graph *graph, const mntb_node_key *key)
{
    mntb_position position = {.board = graph->root->board,
                              .variant = graph->root->variant,
                              .rule = mntb_name_rule(graph->rule),
                              .side_to_move = key->side_to_move,
                              .castling = key->castling,
                              .en_passant = key->en_passant,
                              .piece_count = key->piece_count};
    memcpy(position.pieces, key->pieces, sizeof key->pieces);
    memcpy(position.rook_files, key->rook_files, sizeof key->rook_files);
    return position;
}

static uint32_t node_count(const mntb_castling_graph *graph)
{
    return (uint32_t)(graph->nodes.size / sizeof(mntb_node));
}

static uint32_t *slot_of(const mntb_castling_graph *graph, const mntb_node_key *key)
{
    for (uint64_t hash = mntb_checksum(key, sizeof *key);; hash++) {
        uint32_t *slot = &graph->slots[hash & (graph->slot_count - 1)];
        if (!*slot || !memcmp(&mntb_node_at(graph, *slot - 1)->key, key, sizeof *key))
            return slot;
    }
}

/* For one more node and one more edge. */
static mntb_status make_room(mntb_castling_graph *graph, mntb_error *error)
{
    uint32_t nodes = node_count(graph);
    if (nodes >= MAX_NODES || graph->edges.size >= MAX_EDGES * sizeof(mntb_edge))
        return MNTB_FAIL(error, MNTB_OVER_LIMIT,
                         "the castling rights need a search of more than %d positions or %d moves; "
                         "the position can be probed without them",
                         MAX_NODES, MAX_EDGES);
    if (2 * (size_t)nodes >= graph->slot_count) {
        free(graph->slots);
        graph->slot_count = nodes ? 2 * graph->slot_count : FIRST_SLOTS;
        graph->slots = calloc(graph->slot_count, sizeof *graph->slots);
        for (uint32_t number = 0; graph->slots && number < nodes; number++)
            *slot_of(graph, &mntb_node_at(graph, number)->key) = number + 1;
    }
    if (!graph->slots || !mntb_buffer_reserve(&graph->nodes, sizeof(mntb_node)) ||
        !mntb_buffer_reserve(&graph->edges, sizeof(mntb_edge)))
        return mntb_no_memory(error, "a search of castling rights");
    return MNTB_OK;
}

static mntb_status plies_without_rights(const mntb_castling_graph *graph,
                                        const mntb_position *position, int32_t *plies,
                                        mntb_error *error)
{
    mntb_value value = {MNTB_DRAW, MNTB_SLICE_DRAW};
    mntb_status status =
        mntb_look_up_with_en_passant(graph->tablebase, position, graph->rule, &value, error);
    bool attacker_wins =
        value.outcome == (position->side_to_move == graph->attacker ? MNTB_WIN : MNTB_LOSS);
    *plies = attacker_wins ? value.plies : MNTB_NEVER;
    return status;
}

static bool has_right(const mntb_position *position, int colour)
{
    return position->castling &
           (mntb_castling_right(colour, true) | mntb_castling_right(colour, false));
}

/* A right only ever adds a move, so it cannot harm its owner: the table gives a bound. */
static mntb_status find_node(mntb_castling_graph *graph, const mntb_position *position,
                             uint32_t *number, mntb_error *error)
{
    mntb_node node = {.key = key_of(position)};
    mntb_status status = make_room(graph, error);
    if (status)
        return status;
    uint32_t *slot = slot_of(graph, &node.key);
    if (!*slot) {
        status = plies_without_rights(graph, position, &node.without_rights, error);
        node.horizon = mntb_is_no_rule(graph->rule) ? 0 : mntb_horizon(position);
        node.least = has_right(position, graph->attacker) ? 0 : node.without_rights;
        node.most = has_right(position, !graph->attacker) ? MNTB_NEVER : node.without_rights;
        mntb_buffer_append(&graph->nodes, &node, sizeof node);
        *slot = node_count(graph);
    }
    *number = *slot - 1;
    return status;
}

mntb_status mntb_add_root(mntb_castling_graph *graph, mntb_error *error)
{
    return find_node(graph, graph->root, &(uint32_t){0}, error);
}

typedef struct node_expander {
    mntb_castling_graph *graph;
    uint32_t number;
    mntb_position position;
    bool attacker_moves, has_move;
    mntb_status status;
    mntb_error *error;
} node_expander;

static int32_t distance_without_rights(const mntb_castling_graph *graph, const mntb_node *node,
                                       mntb_edge edge)
{
    const mntb_node *child = mntb_node_at(graph, edge.child);
    return mntb_distance_by(node, edge.zeroing, child->without_rights, child->horizon);
}

/* Keeps the edges in order, with the move that the table likes best first. */
static void add_edge(const node_expander *self, mntb_edge edge)
{
    mntb_castling_graph *graph = self->graph;
    mntb_buffer_append(&graph->edges, &edge, sizeof edge);
    mntb_node *node = mntb_node_at(graph, self->number);
    mntb_edge *edges = mntb_edges_of(graph, node);
    uint32_t place = node->children++;
    int32_t plies = distance_without_rights(graph, node, edge);
    for (; place; place--) {
        int32_t earlier = distance_without_rights(graph, node, edges[place - 1]);
        if (self->attacker_moves ? earlier <= plies : earlier >= plies)
            break;
        edges[place] = edges[place - 1];
    }
    edges[place] = edge;
}

static bool follow_move(void *context, mntb_move move)
{
    node_expander *self = context;
    self->has_move = true;
    mntb_position next = self->position;
    mntb_make_move(&next, move);
    bool zeroing =
        !mntb_is_no_rule(self->graph->rule) && mntb_is_zeroing(&self->position, move, &next);
    if (next.castling) {
        uint32_t child;
        if (!(self->status = find_node(self->graph, &next, &child, self->error)))
            add_edge(self, (mntb_edge){child, zeroing});
        return !self->status;
    }
    int32_t plies;
    self->status = plies_without_rights(self->graph, &next, &plies, self->error);
    mntb_node *node = mntb_node_at(self->graph, self->number);
    plies = mntb_distance_by(node, zeroing, plies, zeroing ? mntb_horizon(&next) : 0);
    if (self->attacker_moves && plies < node->most)
        node->most = plies;
    if (!self->attacker_moves && plies > node->least)
        node->least = plies;
    return !self->status;
}

mntb_status mntb_expand_node(mntb_castling_graph *graph, uint32_t number, mntb_error *error)
{
    mntb_node *node = mntb_node_at(graph, number);
    node->is_expanded = true;
    node->first_child = (uint32_t)(graph->edges.size / sizeof(mntb_edge));
    node_expander self = {graph, number, position_of(graph, &node->key),
                          node->key.side_to_move == graph->attacker, .error = error};
    mntb_visit_legal_moves(&self.position, follow_move, &self);
    if (!self.has_move)
        node->least = node->most = node->without_rights;
    return self.status;
}

void mntb_free_castling_graph(mntb_castling_graph *graph)
{
    mntb_buffer_free(&graph->nodes);
    mntb_buffer_free(&graph->edges);
    free(graph->slots);
}

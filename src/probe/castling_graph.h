/* The positions that keep a castling right, as far as a search has met them. Each has bounds on the
 * distance, to mate or to zeroing, in which one side, the attacker, can force a win. A move that
 * ends the last right leads to a table's position, whose distance is exact. */
#ifndef MNTB_PROBE_CASTLING_GRAPH_H
#define MNTB_PROBE_CASTLING_GRAPH_H

#include "base/buffer.h"

#include <mntb/variant.h>

enum {
    MNTB_NEVER = INT32_MAX
};

/* What moves can change of a position. It has no padding. */
typedef struct mntb_node_key {
    mntb_piece pieces[MNTB_MAX_MEN];
    mntb_square en_passant;
    uint8_t rook_files[4];
    uint16_t piece_count;
    uint8_t side_to_move, castling;
} mntb_node_key;

typedef struct mntb_node {
    mntb_node_key key;
    int32_t least, most;    /* the bounds, or MNTB_NEVER if the attacker does not win */
    int32_t without_rights; /* the table's distance */
    int32_t horizon;
    bool is_expanded;
    uint32_t first_child, children; /* in the edges, the most promising for the mover first */
    uint32_t pass;                  /* this and the next are the search's */
    int32_t goal;
} mntb_node;

typedef struct mntb_edge {
    unsigned child : 31, zeroing : 1;
} mntb_edge;

/* Start from zeros but for the first four fields. The root is node 0. */
typedef struct mntb_castling_graph {
    mntb_tablebase *tablebase;
    const mntb_position *root;
    mntb_count_rule rule; /* none for the distance to mate */
    int attacker;
    mntb_buffer nodes, edges;
    uint32_t *slots; /* a hash table of node numbers plus 1 */
    size_t slot_count;
} mntb_castling_graph;

/* Expanding may move the nodes and the edges. */
static inline mntb_node *mntb_node_at(const mntb_castling_graph *graph, uint32_t number)
{
    return (mntb_node *)graph->nodes.bytes + number;
}

static inline mntb_edge *mntb_edges_of(const mntb_castling_graph *graph, const mntb_node *node)
{
    return (mntb_edge *)graph->edges.bytes + node->first_child;
}

/* A node's distance by way of a move, given the distance and the horizon after it. */
static inline int32_t mntb_distance_by(const mntb_node *node, bool zeroing, int32_t distance,
                                       int32_t horizon)
{
    if (distance == MNTB_NEVER)
        return MNTB_NEVER;
    return !zeroing ? distance + 1 : distance <= horizon ? 1 : node->horizon + 1;
}

mntb_status mntb_add_root(mntb_castling_graph *graph, mntb_error *error);

/* Lists the children that keep a right, and narrows the bounds by the other moves. */
mntb_status mntb_expand_node(mntb_castling_graph *graph, uint32_t number, mntb_error *error);

void mntb_free_castling_graph(mntb_castling_graph *graph);

#endif

/* The positions that keep a castling right, as far as a search has met them. Each has bounds on the
 * plies that one side, the attacker, needs to mate. A move that ends the last right leads to a
 * table's position, whose distance is exact. */
#ifndef MNTB_PROBE_CASTLING_GRAPH_H
#define MNTB_PROBE_CASTLING_GRAPH_H

#include "base/buffer.h"

#include <mntb/mntb.h>

enum {
    MNTB_NEVER = INT32_MAX
};

static inline int32_t mntb_ply_later(int32_t plies)
{
    return plies + (plies != MNTB_NEVER);
}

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
    int32_t least, most;
    int32_t without_rights;
    bool is_expanded;
    uint32_t first_child, children; /* in the edges, the most promising for the mover first */
    uint32_t pass;                  /* this and the next are the search's */
    int32_t goal;
} mntb_node;

/* Start from zeros but for the first three fields. The root is node 0. */
typedef struct mntb_castling_graph {
    mntb_tablebase *tablebase;
    const mntb_position *root;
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

static inline uint32_t *mntb_children_of(const mntb_castling_graph *graph, const mntb_node *node)
{
    return (uint32_t *)graph->edges.bytes + node->first_child;
}

mntb_status mntb_add_root(mntb_castling_graph *graph, mntb_error *error);

/* Lists the children that keep a right, and narrows the bounds by the other moves. */
mntb_status mntb_expand_node(mntb_castling_graph *graph, uint32_t number, mntb_error *error);

void mntb_free_castling_graph(mntb_castling_graph *graph);

#endif

/* probe's pictures: the best move, and a piece's heat map. */
#ifndef MNTB_PROBE_PICTURE_H
#define MNTB_PROBE_PICTURE_H

#include "notation/notation.h"
#include "query_tables.h"

/* `heat` names a piece of the position, as "Ra1", "a1", "R" or "rook" does; NULL draws no map. */
mntb_status probe_write_picture(mntb_buffer *out, const query_tables *tables,
                                const mntb_position *position, const move_ranking *ranking,
                                const char *heat, mntb_diagram_style style, mntb_error *error);

#endif

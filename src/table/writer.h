/* Makes a table from slices that come in any order. Its bytes do not depend on that order.
 * A block is encoded as soon as its last slice has come, by the thread that brings it.
 * Calls that return bool are false when memory has run out. */
#ifndef MNTB_TABLE_WRITER_H
#define MNTB_TABLE_WRITER_H

#include "base/buffer.h"
#include "table/grid.h"
#include "table/layout.h"

typedef struct mntb_writer mntb_writer;

/* The board is upright. */
mntb_writer *mntb_writer_create(mntb_board board);
void mntb_writer_destroy(mntb_writer *writer);

/* Black's king is at home, the kings do not touch, and a pair comes once. Threads may add at the
 * same time if their black kings differ. */
bool mntb_writer_add(mntb_writer *writer, mntb_square white_king, mntb_square black_king,
                     const mntb_grid *grid);

/* Appends the whole file. Pairs that never came are all draws. */
bool mntb_writer_finish(mntb_writer *writer, const mntb_statistics *statistics, mntb_buffer *file);

#endif

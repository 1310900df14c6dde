/* Makes a table from slices that come in any order. Its bytes do not depend on that order.
 * Calls that return bool are false when memory has run out. */
#ifndef MNTB_TABLE_CODEC_KRK_WRITER_H
#define MNTB_TABLE_CODEC_KRK_WRITER_H

#include "base/bytes.h"
#include "table/codec/krk/grid.h"
#include "table/codec/krk/tile.h"

typedef struct mntb_writer mntb_writer;

/* The board is upright. A tile's writer takes only the planes of that tile. */
mntb_writer *mntb_writer_create(mntb_board board);
mntb_writer *mntb_writer_create_tile(mntb_board board, mntb_tile tile);
void mntb_writer_destroy(mntb_writer *writer);

/* Black's king is at home, the kings do not touch, and a pair comes once. Threads may add at the
 * same time. */
bool mntb_writer_add(mntb_writer *writer, mntb_square white_king, mntb_square black_king,
                     const mntb_grid *grid);

/* The blocks that have all their slices, and wait to be encoded. No thread may be adding. */
size_t mntb_writer_full_blocks(const mntb_writer *writer);

/* Encodes one of those, which frees its slices. Other threads may be adding or encoding. */
bool mntb_writer_encode_one(mntb_writer *writer);

/* Appends the whole file. Pairs that never came are all draws. */
bool mntb_writer_finish(mntb_writer *writer, const mntb_statistics *statistics, mntb_buffer *file);

/* The same a plane at a time, for a file that is streamed: it is the header, then every plane's
 * index entries, then every plane's blocks. A block goes with the first plane of its patch. */
bool mntb_writer_put_index(mntb_writer *writer, int32_t plane, mntb_buffer *index);
bool mntb_writer_move_blocks(mntb_writer *writer, int32_t plane, mntb_buffer *file);

/* All that the writer has of a plane, in a form that only the same build can load. */
void mntb_writer_save(const mntb_writer *writer, int32_t plane, mntb_buffer *out);
bool mntb_writer_load(mntb_writer *writer, int32_t plane, mntb_cursor *in);

#endif

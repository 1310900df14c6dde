/* Blocks to bytes and back. */
#ifndef MNTB_TABLE_CODEC_H
#define MNTB_TABLE_CODEC_H

#include "base/buffer.h"
#include "table/block.h"
#include "table/grid.h"
#include "table/layout.h"

typedef struct mntb_piece_draft mntb_piece_draft;
mntb_piece_draft *mntb_piece_create(mntb_board board, mntb_square black_king, mntb_extent extent);
void mntb_piece_destroy(mntb_piece_draft *piece);
bool mntb_piece_add(mntb_piece_draft *piece, mntb_square white_king, const mntb_grid *grid);
bool mntb_piece_is_full(const mntb_piece_draft *piece);

bool mntb_encode_block(const mntb_layout *layout, uint32_t number, mntb_piece_draft *const *pieces,
                       mntb_buffer *out);
mntb_status mntb_decode_block(const mntb_layout *layout, uint32_t number, const uint8_t *bytes,
                              size_t size, mntb_block **block);

#endif

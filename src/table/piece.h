/* The slices of one plane that wait, tightly packed, for the rest of their block.
 * Calls that return bool are false when memory has run out. */
#ifndef MNTB_TABLE_PIECE_H
#define MNTB_TABLE_PIECE_H

#include "table/dictionary.h"
#include "table/grid.h"
#include "table/layout.h"

typedef struct mntb_piece_draft mntb_piece_draft;

mntb_piece_draft *mntb_piece_create(mntb_board board, mntb_square black_king, mntb_extent extent);
void mntb_piece_destroy(mntb_piece_draft *piece);
bool mntb_piece_add(mntb_piece_draft *piece, mntb_square white_king, const mntb_grid *grid);
bool mntb_piece_is_full(const mntb_piece_draft *piece);

/* For checkpoints, which the same build reads back under a checksum. `fresh` is newly created. */
void mntb_piece_save(const mntb_piece_draft *piece, mntb_buffer *out);
bool mntb_piece_load(mntb_piece_draft *fresh, const uint8_t *bytes, size_t size);

/* Reads a block's pieces back in order, and numbers their matrices as they first appear. */
typedef struct mntb_piece_reader {
    const mntb_piece_draft *piece;
    mntb_dictionary matrices;
    mntb_buffer places, numbers, words;
} mntb_piece_reader;

/* A piece that is NULL, like a slice that was never added, is all draws. */
bool mntb_piece_reader_start(mntb_piece_reader *reader, const mntb_piece_draft *piece);

/* Returns the matrix's number, or -1. The grid's cells are filled in only when that is new. */
int32_t mntb_piece_read(mntb_piece_reader *reader, uint32_t slice, mntb_grid *grid);
void mntb_piece_reader_free(mntb_piece_reader *reader);

#endif

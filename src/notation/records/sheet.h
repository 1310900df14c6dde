/* A spreadsheet of positions: which columns its heading names, and what a row then says. */
#ifndef MNTB_RECORDS_SHEET_H
#define MNTB_RECORDS_SHEET_H

#include "notation/alphabet.h"
#include "notation/records/rows.h"

typedef struct mntb_sheet {
    mntb_row row;
    char delimiter;                                   /* 0 until a heading has been seen */
    size_t position, side, clock, moves, stipulation; /* columns, or MNTB_NO_COLUMN */
} mntb_sheet;

/* Says whether `row` is a heading, and if so goes by it from now on. */
bool mntb_take_heading(mntb_sheet *sheet);

/* Appends the position of `row`, as text for mntb_read_position. */
void mntb_put_row(mntb_buffer *out, const mntb_sheet *sheet, const mntb_alphabet *alphabet,
                  bool problem);

#endif

/* A picture while it is drawn. Columns and rows are places on its axes, counted from a1. */
#ifndef MNTB_NOTATION_PICTURE_H
#define MNTB_NOTATION_PICTURE_H

#include "notation/axis.h"
#include "notation/pen.h"
#include "notation/text.h"

enum {
    CELL = MNTB_CELL,
    SMALL_TEXT = 32,
    CAPTION_WIDTH = 700,
    PAPER = 0xffffff,
    INK = 0x1a1a1a
};

typedef struct picture {
    const mntb_diagram *diagram;
    const mntb_pen *pen;
    mntb_canvas canvas;
    mntb_axis files, ranks;
    mntb_point corner;               /* the board's upper left */
    int caption_text;                /* its size */
    int32_t shortest[2], longest[2]; /* plies of each colour's wins in the heat map */
} picture;

static inline mntb_point cell_at(const picture *self, int column, int row)
{
    return (mntb_point){self->corner.x + column * CELL,
                        self->corner.y + (self->ranks.count - 1 - row) * CELL};
}

static inline mntb_point middle_of(mntb_point cell)
{
    return (mntb_point){cell.x + CELL / 2, cell.y + CELL / 2};
}

/* The heat map: its range, a square's colour, and its numbers and caption. */
void mntb_measure_heat(picture *self);
int32_t mntb_heat_at(const picture *self, int column, int row);
void mntb_write_heat(const picture *self);

#endif

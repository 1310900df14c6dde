/* What a picture is drawn with, in SVG or in TikZ. Lengths are whole numbers, so no locale changes
 * them; y runs down the page. */
#ifndef MNTB_NOTATION_PEN_H
#define MNTB_NOTATION_PEN_H

#include "base/buffer.h"

enum {
    MNTB_CELL = 100, /* a square's side */
    MNTB_NO_INK = -1 /* in place of a colour, 0xRRGGBB */
};

typedef struct mntb_point {
    int x, y;
} mntb_point;

typedef struct mntb_canvas {
    mntb_buffer *out;
    int width, height;
} mntb_canvas;

typedef struct mntb_ink {
    int32_t fill, stroke;
    bool translucent;
} mntb_ink;

/* No text holds a character that XML or TeX would have to escape. */
typedef struct mntb_pen {
    void (*begin)(const mntb_canvas *canvas, const char *title);

    /* `path` has SVG's commands M, L, C and Z, and numbers from 0 that count from `origin`. */
    void (*draw)(const mntb_canvas *canvas, mntb_point origin, const char *path, mntb_ink ink);
    void (*write)(const mntb_canvas *canvas, mntb_point centre, int size, int32_t colour,
                  const char *text);
    const char *end;
} mntb_pen;

extern const mntb_pen mntb_svg_pen, mntb_tikz_pen;

#endif

/* The pen that writes SVG. */
#include "notation/pen.h"

enum {
    CELL_PIXELS = 45,
    MOST_PIXELS = 1400
};

static void begin(const mntb_canvas *canvas, const char *title)
{
    int longer = canvas->width > canvas->height ? canvas->width : canvas->height;
    int pixels = longer * CELL_PIXELS / MNTB_CELL;
    pixels = pixels < MOST_PIXELS ? pixels : MOST_PIXELS;
    mntb_buffer_format(canvas->out,
                       "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                       "viewBox=\"0 0 %d %d\" role=\"img\" font-family=\"sans-serif\" "
                       "text-anchor=\"middle\" stroke-width=\"3\" stroke-linejoin=\"round\" "
                       "stroke-linecap=\"round\">\n<title>%s</title>\n"
                       "<rect width=\"100%%\" height=\"100%%\" fill=\"#ffffff\"/>\n",
                       canvas->width * pixels / longer, canvas->height * pixels / longer,
                       canvas->width, canvas->height, title);
}

static void put_paint(mntb_buffer *out, const char *attribute, int32_t colour)
{
    if (colour == MNTB_NO_INK)
        mntb_buffer_format(out, " %s=\"none\"", attribute);
    else
        mntb_buffer_format(out, " %s=\"#%06x\"", attribute, (unsigned)colour);
}

static void draw(const mntb_canvas *canvas, mntb_point origin, const char *path, mntb_ink ink)
{
    mntb_buffer *out = canvas->out;
    mntb_buffer_format(out, "<path transform=\"translate(%d %d)\" d=\"%s\"", origin.x, origin.y,
                       path);
    put_paint(out, "fill", ink.fill);
    if (ink.stroke != MNTB_NO_INK)
        put_paint(out, "stroke", ink.stroke);
    else if (!ink.translucent) /* so that no seam shows between squares */
        mntb_buffer_format(out, " shape-rendering=\"crispEdges\"");
    mntb_buffer_format(out, "%s/>\n", ink.translucent ? " opacity=\"0.75\"" : "");
}

static void write(const mntb_canvas *canvas, mntb_point centre, int size, int32_t colour,
                  const char *text)
{
    mntb_buffer_format(canvas->out, "<text x=\"%d\" y=\"%d\" font-size=\"%d\"", centre.x,
                       centre.y + size * 35 / 100, size);
    put_paint(canvas->out, "fill", colour);
    mntb_buffer_format(canvas->out, ">%s</text>\n", text);
}

const mntb_pen mntb_svg_pen = {begin, draw, write, "</svg>\n"};

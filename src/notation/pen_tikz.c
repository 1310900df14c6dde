/* The pen that writes a tikzpicture for LaTeX. */
#include "notation/pen.h"
#include "notation/text.h"

/* In TeX's scaled points. */
enum {
    POINT = 1 << 16,
    CELL = 20 * POINT,
    MOST_WIDTH = 340 * POINT, /* these fit the text of LaTeX's article class */
    MOST_HEIGHT = 520 * POINT,
    FONT = 10 * POINT
};

static int unit_of(const mntb_canvas *canvas)
{
    int across = MOST_WIDTH / canvas->width, down = MOST_HEIGHT / canvas->height;
    int unit = across < down ? across : down;
    return unit < CELL / MNTB_CELL ? unit : CELL / MNTB_CELL;
}

static void begin(const mntb_canvas *canvas, const char *title)
{
    int unit = unit_of(canvas);
    mntb_buffer_format(canvas->out,
                       "%% %s\n%% Needs \\usepackage{tikz}.\n"
                       "\\begin{tikzpicture}[x=%dsp, y=-%dsp, line width=%dsp, line join=round, "
                       "line cap=round,\n  font=\\fontsize{10}{10}\\sffamily]\n"
                       "\\useasboundingbox (0,0) rectangle (%d,%d);\n",
                       title, unit, unit, 3 * unit, canvas->width, canvas->height);
}

static void put_paint(mntb_buffer *out, const char *key, int32_t colour)
{
    if (colour != MNTB_NO_INK)
        mntb_buffer_format(out, "%s={rgb,255:red,%d;green,%d;blue,%d},", key, (int)(colour >> 16),
                           (int)(colour >> 8 & 255), (int)(colour & 255));
}

static void put_point(mntb_buffer *out, const char *lead, mntb_point origin, mntb_span *path)
{
    int32_t x, y;
    span_skip(path, " ");
    mntb_span_take_number(path, &x);
    span_skip(path, " ");
    mntb_span_take_number(path, &y);
    mntb_buffer_format(out, "%s(%d,%d)", lead, origin.x + (int)x, origin.y + (int)y);
}

static void draw(const mntb_canvas *canvas, mntb_point origin, const char *path, mntb_ink ink)
{
    mntb_buffer *out = canvas->out;
    mntb_put_text(out, ink.translucent ? "\\path[opacity=0.75," : "\\path[");
    put_paint(out, "fill", ink.fill);
    put_paint(out, "draw", ink.stroke);
    mntb_put_text(out, "]");
    for (mntb_span rest = {path, path + strlen(path)}; !span_is_empty(rest);) {
        char command = *rest.at++;
        if (command == 'M' || command == 'L') {
            put_point(out, command == 'M' ? " " : "--", origin, &rest);
        } else if (command == 'C') {
            put_point(out, "..controls", origin, &rest);
            put_point(out, "and", origin, &rest);
            put_point(out, "..", origin, &rest);
        } else if (command == 'Z') {
            mntb_put_text(out, "--cycle");
        }
    }
    mntb_put_text(out, ";\n");
}

static void write(const mntb_canvas *canvas, mntb_point centre, int size, int32_t colour,
                  const char *text)
{
    int thousandths = (int)((int64_t)size * unit_of(canvas) * 1000 / FONT);
    mntb_put_text(canvas->out, "\\node[anchor=base,");
    put_paint(canvas->out, "text", colour);
    mntb_buffer_format(canvas->out, "scale=%d.%03d] at (%d,%d) {%s};\n", thousandths / 1000,
                       thousandths % 1000, centre.x, centre.y + size * 35 / 100, text);
}

const mntb_pen mntb_tikz_pen = {begin, draw, write, "\\end{tikzpicture}\n"};

/* A position as a picture: the squares or a heat map, the pieces, and an arrow. */
#include "notation/picture.h"

#include "notation/figurines.h"

#include <stdio.h>

enum {
    WHOLE_SIDE = 64,
    LIGHT_SQUARE = 0xeee4d0,
    DARK_SQUARE = 0xbfa582,
    ARROW = 0x15803d
};

static int place_on(const mntb_axis *axis, int line)
{
    int place = 0;
    while (place + 1 < axis->count && axis->lines[place] != line)
        place++;
    return place;
}

static mntb_point cell_of(const picture *self, mntb_square square)
{
    return cell_at(self, place_on(&self->files, square.file), place_on(&self->ranks, square.rank));
}

static void draw_box(const picture *self, mntb_point corner, int width, int height, mntb_ink ink)
{
    char path[80];
    snprintf(path, sizeof path, "M0 0L%d 0L%d %dL0 %dZ", width, width, height, height);
    self->pen->draw(&self->canvas, corner, path, ink);
}

static int32_t colour_at(const picture *self, int column, int row)
{
    int file = self->files.lines[column], rank = self->ranks.lines[row];
    if (self->diagram->plies)
        return mntb_heat_at(self, column, row);
    if (file == MNTB_GAP || rank == MNTB_GAP)
        return PAPER;
    return (file + rank) % 2 ? LIGHT_SQUARE : DARK_SQUARE;
}

/* Equal neighbours share a box, and light squares are the ground that shows through. */
static void draw_squares(const picture *self)
{
    int width = self->files.count * CELL, height = self->ranks.count * CELL;
    draw_box(self, self->corner, width, height, (mntb_ink){LIGHT_SQUARE, MNTB_NO_INK, false});
    for (int row = 0; row < self->ranks.count; row++)
        for (int start = 0, end = 0; start < self->files.count; start = end) {
            int32_t colour = colour_at(self, start, row);
            while (end < self->files.count && colour_at(self, end, row) == colour)
                end++;
            if (colour != LIGHT_SQUARE)
                draw_box(self, cell_at(self, start, row), (end - start) * CELL, CELL,
                         (mntb_ink){colour, MNTB_NO_INK, false});
        }
    draw_box(self, self->corner, width, height, (mntb_ink){MNTB_NO_INK, INK, false});
}

/* ---- Around the board ---- */

static void write_coordinates(const picture *self)
{
    for (int column = 0; column < self->files.count; column++) {
        int file = self->files.lines[column];
        mntb_point cell = cell_at(self, column, -1);
        self->pen->write(&self->canvas, (mntb_point){cell.x + CELL / 2, cell.y + SMALL_TEXT},
                         SMALL_TEXT, INK, file == MNTB_GAP ? "..." : mntb_file_name(file).text);
    }
    for (int row = 0; row < self->ranks.count; row++) {
        char number[16] = ":";
        if (self->ranks.lines[row] != MNTB_GAP)
            snprintf(number, sizeof number, "%d", self->ranks.lines[row] + 1);
        mntb_point centre = {self->corner.x - 16 - 10 * (int)strlen(number),
                             cell_at(self, 0, row).y + CELL / 2};
        self->pen->write(&self->canvas, centre, SMALL_TEXT, INK, number);
    }
}

/* A small square of the side's colour, by its own edge of the board. */
static void mark_side_to_move(const picture *self)
{
    bool white = self->diagram->position->side_to_move == MNTB_WHITE;
    mntb_point cell = cell_at(self, self->files.count, white ? 0 : self->ranks.count - 1);
    draw_box(self, (mntb_point){cell.x + 16, cell.y + 34}, 32, 32,
             (mntb_ink){white ? PAPER : INK, INK, false});
}

/* ---- On the board ---- */

static void draw_piece(const picture *self, mntb_piece piece)
{
    mntb_figurine figurine = mntb_figurine_of(piece.kind);
    mntb_point cell = cell_of(self, piece.square);
    int32_t body = piece.colour == MNTB_WHITE ? PAPER : INK, lines = body == INK ? PAPER : INK;
    self->pen->draw(&self->canvas, cell, figurine.outline, (mntb_ink){body, INK, false});
    if (figurine.details)
        self->pen->draw(&self->canvas, cell, figurine.details,
                        (mntb_ink){MNTB_NO_INK, lines, false});
    if (piece.kind >= MNTB_FIRST_FAIRY)
        self->pen->write(
            &self->canvas, middle_of(cell), 52, lines,
            (char[]){mntb_variant_of(self->diagram->position)->letters[piece.kind], 0});
}

/* libmntb does not link libm. */
static int square_root(int number)
{
    int root = 1;
    while ((root + 1) * (root + 1) <= number)
        root++;
    return root;
}

static void draw_arrow(const picture *self, mntb_move move)
{
    mntb_point from = middle_of(cell_of(self, move.from)), to = middle_of(cell_of(self, move.to));
    int dx = to.x - from.x, dy = to.y - from.y, length = square_root(dx * dx + dy * dy);
    int tail = 36, neck = length - 36; /* along the arrow; y is across it */
    const mntb_point corners[] = {{tail, 7},   {neck, 7},  {neck, 22}, {length, 0},
                                  {neck, -22}, {neck, -7}, {tail, -7}};
    char path[256], *end = path;
    for (size_t i = 0; i < sizeof corners / sizeof *corners; i++)
        end += snprintf(end, (size_t)(path + sizeof path - end), "%c%d %d", i ? 'L' : 'M',
                        from.x + (corners[i].x * dx - corners[i].y * dy) / length,
                        from.y + (corners[i].x * dy + corners[i].y * dx) / length);
    stpcpy(end, "Z");
    self->pen->draw(&self->canvas, (mntb_point){0, 0}, path, (mntb_ink){ARROW, MNTB_NO_INK, true});
}

static void lay_out(picture *self)
{
    const mntb_diagram *diagram = self->diagram;
    mntb_square target = diagram->arrow ? diagram->arrow->to : (mntb_square){0};
    self->files = mntb_choose_axis(diagram->position, target, true, WHOLE_SIDE);
    self->ranks = mntb_choose_axis(diagram->position, target, false, WHOLE_SIDE);
    int margin = diagram->position->board.ranks < 1000 ? 80 : 120;
    int width = self->files.count * CELL + 2 * margin;
    self->canvas.width = diagram->plies && width < CAPTION_WIDTH ? CAPTION_WIDTH : width;
    self->caption_text = width / 40 > SMALL_TEXT ? width / 40 : SMALL_TEXT;
    self->canvas.height =
        self->ranks.count * CELL + 80 + (diagram->plies ? 4 * self->caption_text : 0);
    self->corner = (mntb_point){margin + (self->canvas.width - width) / 2, 16};
}

void mntb_write_picture(mntb_buffer *out, const mntb_diagram *diagram, mntb_diagram_style style)
{
    picture self = {diagram, style == MNTB_SVG ? &mntb_svg_pen : &mntb_tikz_pen, .canvas.out = out};
    lay_out(&self);
    if (diagram->plies)
        mntb_measure_heat(&self);
    mntb_buffer fen = {0};
    mntb_write_fen(&fen, diagram->position);
    out->failed |= fen.failed;
    self.pen->begin(&self.canvas, fen.failed ? "" : (const char *)fen.bytes);
    mntb_buffer_free(&fen);

    draw_squares(&self);
    write_coordinates(&self);
    mark_side_to_move(&self);
    for (int i = 0; i < diagram->position->piece_count; i++)
        draw_piece(&self, diagram->position->pieces[i]);
    if (diagram->arrow)
        draw_arrow(&self, *diagram->arrow);
    if (diagram->plies)
        mntb_write_heat(&self);
    mntb_put_text(out, self.pen->end);
}

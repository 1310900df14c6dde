/* The distance to mate with one piece on each square in turn. */
#include "notation/picture.h"

#include <stdio.h>

enum {
    DRAWN_SQUARE = 0xd4d4d4,
    MOST_NUMBERED_SQUARES = 32 * 32,
    CAPTION_LINES = 3
};

static int winner_of(const picture *self, int32_t plies)
{
    return self->diagram->position->side_to_move ^ (plies % 2 == 0);
}

static int moves_of(int32_t plies)
{
    return plies / 2 + plies % 2;
}

static int32_t plies_at(const picture *self, int column, int row)
{
    mntb_square square = mntb_square_at(self->files.lines[column], self->ranks.lines[row]);
    if (square.file == MNTB_GAP || square.rank == MNTB_GAP)
        return MNTB_SLICE_ILLEGAL;
    return self->diagram->plies[mntb_square_index(self->diagram->position->board, square)];
}

void mntb_measure_heat(picture *self)
{
    self->shortest[MNTB_WHITE] = self->shortest[MNTB_BLACK] = INT32_MAX;
    self->longest[MNTB_WHITE] = self->longest[MNTB_BLACK] = -1;
    for (int row = 0; row < self->ranks.count; row++)
        for (int column = 0; column < self->files.count; column++) {
            int32_t plies = plies_at(self, column, row);
            int winner = winner_of(self, plies);
            if (plies >= 0 && plies > self->longest[winner])
                self->longest[winner] = plies;
            if (plies >= 0 && plies < self->shortest[winner])
                self->shortest[winner] = plies;
        }
}

/* From pale to strong as the mate grows longer: orange for White's, and blue for Black's. */
int32_t mntb_heat_at(const picture *self, int column, int row)
{
    static const int32_t ends[2][2] = {{0xfff6d5, 0xee7733}, {0xe3f0fa, 0x5b9bd5}};
    int32_t plies = plies_at(self, column, row);
    if (plies < 0)
        return plies == MNTB_SLICE_DRAW ? DRAWN_SQUARE : PAPER;
    int winner = winner_of(self, plies);
    int64_t span = self->longest[winner] - self->shortest[winner];
    int32_t colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int32_t pale = ends[winner][0] >> shift & 255, strong = ends[winner][1] >> shift & 255;
        int64_t change =
            span ? (int64_t)(strong - pale) * (plies - self->shortest[winner]) / span : 0;
        colour |= (pale + (int32_t)change) << shift;
    }
    return colour;
}

/* On the lifted piece's own square, the number goes in the corner. */
static void write_distance(const picture *self, int column, int row)
{
    int32_t plies = plies_at(self, column, row);
    if (plies < MNTB_SLICE_DRAW)
        return;
    char number[16] = "=";
    if (plies >= 0)
        snprintf(number, sizeof number, "%d", moves_of(plies));
    int digits = (int)strlen(number);
    mntb_point cell = cell_at(self, column, row);
    mntb_square square = mntb_square_at(self->files.lines[column], self->ranks.lines[row]);
    if (mntb_piece_at(self->diagram->position, square) == MNTB_NOBODY)
        self->pen->write(&self->canvas, middle_of(cell), digits > 3 ? 28 : 42, INK, number);
    else
        self->pen->write(&self->canvas, (mntb_point){cell.x + 2 + 6 * digits, cell.y + 9}, 18, INK,
                         number);
}

void mntb_write_heat(const picture *self)
{
    if (self->files.count * self->ranks.count <= MOST_NUMBERED_SQUARES)
        for (int row = 0; row < self->ranks.count; row++)
            for (int column = 0; column < self->files.count; column++)
                write_distance(self, column, row);
    const mntb_position *position = self->diagram->position;
    mntb_piece lifted = position->pieces[self->diagram->lifted];
    char lines[CAPTION_LINES][96];
    int count = 1;
    snprintf(lines[0], sizeof *lines, "By the square of %s's %s:", mntb_colour_name(lifted.colour),
             mntb_piece_name(mntb_variant_of(position), lifted.kind));
    for (int colour = MNTB_WHITE; colour <= MNTB_BLACK; colour++)
        if (self->longest[colour] >= 0)
            snprintf(lines[count++], sizeof *lines, "%s mates in %d to %d moves (%s)",
                     mntb_colour_name(colour), moves_of(self->shortest[colour]),
                     moves_of(self->longest[colour]), colour == MNTB_WHITE ? "orange" : "blue");
    if (count == 1)
        stpcpy(lines[count++], "always a draw");
    for (int line = 0; line < count; line++) {
        int drop = 64 + (2 * line + 1) * self->caption_text * 2 / 3;
        self->pen->write(&self->canvas,
                         (mntb_point){self->canvas.width / 2, cell_at(self, 0, -1).y + drop},
                         self->caption_text, INK, lines[line]);
    }
}

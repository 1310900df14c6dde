#include "notation/records/sheet.h"

#include "notation/forms.h"

/* "FEN", "start_fen" or "Position (EPD)", but not "FEN: to come". */
static bool names_positions(mntb_span cell)
{
    bool named = false;
    for (span_skip(&cell, "\" "); !span_is_empty(cell); span_skip(&cell, "\" _-.()")) {
        mntb_span word = mntb_span_take_name(&cell);
        if (!mntb_span_is_among(word, "fen epd position input start starting initial string"))
            return false;
        named |= mntb_span_is_among(word, "fen epd position input");
    }
    return named;
}

/* Copies of the King-Rook vs. King data set name its columns in many ways. */
static bool heads_data_set(const mntb_row *row)
{
    size_t files = 0, ranks = 0;
    for (size_t column = 0; column < row->count; column++) {
        files += mntb_span_find(mntb_cell(row, column), "file") != NULL;
        ranks += mntb_span_find(mntb_cell(row, column), "rank") != NULL;
    }
    return files == 3 && ranks == 3;
}

bool mntb_take_heading(mntb_sheet *sheet)
{
    const mntb_row *row = &sheet->row;
    size_t column = 0;
    while (column < row->count && !names_positions(mntb_cell(row, column)))
        column++;
    if (column == row->count)
        return heads_data_set(row);
    sheet->delimiter = (char)(row->delimiter ? row->delimiter : '\t');
    sheet->position = column;
    sheet->side = mntb_find_column(row, "side turn stm tomove sidetomove activecolor activecolour");
    sheet->clock = mntb_find_column(row, "hmvc halfmoveclock rule50");
    sheet->moves = mntb_find_column(row, "moves");
    sheet->stipulation = mntb_find_column(row, "stipulation stip dm matein");
    return true;
}

static void put_part(mntb_buffer *out, const char *lead, mntb_span text)
{
    if (span_is_empty(text))
        return;
    mntb_put_text(out, lead);
    mntb_buffer_append(out, text.at, span_length(text));
}

/* A cell of a column of numbers. Programs write 95.0, or 95,0, if the column has a gap, and some
 * write a word in the gap. */
static mntb_span number_cell(const mntb_row *row, size_t column)
{
    mntb_span cell = mntb_cell(row, column), rest = cell;
    if (span_is_empty(cell) || mntb_span_is_among(cell, "na nan n/a #n/a <na> null none"))
        return (mntb_span){cell.at, cell.at};
    span_skip(&rest, "0123456789");
    mntb_span digits = {cell.at, rest.at};
    if (span_take_char(&rest, '.') || span_take_char(&rest, ','))
        span_skip(&rest, "0");
    return span_is_empty(rest) ? digits : cell;
}

static bool names_side(mntb_span cell)
{
    return mntb_span_is_among(mntb_span_take_name(&cell), "w b white black");
}

static size_t count_words(mntb_span text)
{
    size_t count = 0;
    while (!span_is_empty(mntb_span_take_word(&text)))
        count++;
    return count;
}

/* Writes the position's cell, and adds from other columns what the cell leaves out. If the cell is
 * empty, or the FEN's fields have a cell each, it writes the whole row instead. */
void mntb_put_row(mntb_buffer *out, const mntb_sheet *sheet, const mntb_alphabet *alphabet,
                  bool problem)
{
    const mntb_row *row = &sheet->row;
    mntb_span cell = mntb_cell(row, sheet->position), side = mntb_cell(row, sheet->side);
    size_t words = count_words(cell);
    bool parted = words == 1 && names_side(mntb_cell(row, sheet->position + 1));
    bool fen = mntb_holds_fen(alphabet, cell);
    put_part(out, "", !words || parted ? span_of_buffer(&row->text) : cell);
    if (!words)
        return;
    if (!parted && names_side(side) && (words == 1 || !fen))
        put_part(out, " ", side);
    if (problem && fen && !parted)
        put_part(out, ",", mntb_cell(row, sheet->moves));
    if (fen && words <= 4)
        put_part(out, "; hmvc ", number_cell(row, sheet->clock));
    mntb_span aim = number_cell(row, sheet->stipulation);
    if (problem)
        put_part(out, is_digit(span_first(aim)) && is_digit(aim.end[-1]) ? "; #" : "; ", aim);
}

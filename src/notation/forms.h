/* The readers of each form that a position comes in. Their text has been through
 * mntb_make_plain, and each leaves a legal position in the reading, or fails.
 * A reader calls only those above it. */
#ifndef MNTB_NOTATION_FORMS_H
#define MNTB_NOTATION_FORMS_H

#include "notation/parser.h"

/* ---- Parts of forms ---- */

/* A move without the signs that are joined to its end, such as "+!", "e.p.", "±" or a result. */
mntb_span mntb_bare_move(mntb_span word);

/* Whether a word among moves is no move: a move's number, a result, or such signs alone. */
bool mntb_is_sign(mntb_span word);

/* Makes one move in the reading's position. It may be a null move. */
mntb_status mntb_play_word(mntb_parser *parser, mntb_span word);
mntb_status mntb_play_list(mntb_parser *parser, mntb_span text);

/* Only a text's first stipulation counts. */
void mntb_set_stipulation(mntb_parser *parser, mntb_span aim);
bool mntb_take_stipulation(mntb_parser *parser, mntb_span *text); /* "#3" or "h#2" at the front */
void mntb_find_mate_in(mntb_parser *parser, mntb_span text);      /* "mate in 3" anywhere */

/* Finds the part of a text that looks most like a FEN's first field; empty if none does. `sure`
 * says that it holds both kings and nothing foreign. */
mntb_span mntb_find_placement(const mntb_alphabet *alphabet, mntb_span text, bool *sure);

static inline bool mntb_holds_fen(const mntb_alphabet *alphabet, mntb_span text)
{
    bool sure;
    mntb_find_placement(alphabet, text, &sure);
    return sure;
}

/* `placement` lies in `text`. */
mntb_status mntb_read_placement(mntb_parser *parser, mntb_span text, mntb_span placement);

mntb_status mntb_assume_side(mntb_parser *parser, mntb_span whole, mntb_span placement);
mntb_status mntb_read_counter(mntb_parser *parser, mntb_span field, int32_t *counter);

/* What follows a FEN's fields: moves, EPD operations, a stipulation or a remark. */
mntb_status mntb_read_fen_tail(mntb_parser *parser, mntb_span tail, mntb_span placement,
                               bool has_clock);

/* ---- Whole forms ---- */

mntb_status mntb_read_fen(mntb_parser *parser, mntb_span text, mntb_span placement);

/* The variant's first position, and then any "moves ..." in `rest`. */
mntb_status mntb_read_start_position(mntb_parser *parser, mntb_span rest);

mntb_status mntb_read_piece_list(mntb_parser *parser, mntb_span text);

bool mntb_is_data_set_row(mntb_span text);
mntb_status mntb_read_data_set_row(mntb_parser *parser, mntb_span text);

bool mntb_is_pgn_tag(mntb_span text);     /* it starts with one */
bool mntb_is_pgn_opening(mntb_span text); /* it starts like "1. e4" */
bool mntb_is_pgn_result(mntb_span word);
bool mntb_is_pgn(mntb_span text); /* either of the two, after any comments */

/* Unlike the others it takes the user's own text, so that names and comments stay as written. */
mntb_status mntb_read_pgn(mntb_parser *parser, mntb_span text);

typedef enum mntb_popeye_mark {
    MNTB_NO_MARK,
    MNTB_BEGIN_PROBLEM,
    MNTB_NEXT_PROBLEM,
    MNTB_END_PROBLEM
} mntb_popeye_mark;

mntb_popeye_mark mntb_popeye_mark_of(mntb_span word);
/* It starts with BeginProblem, and then a command or nothing. */
bool mntb_is_popeye(mntb_span text);
mntb_status mntb_read_popeye(mntb_parser *parser, mntb_span text);

#endif

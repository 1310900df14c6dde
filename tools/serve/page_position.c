#include "page_position.h"

#include "chess/counting.h"
#include "cli/options.h"
#include "rules.h"
#include "shapes.h"

#include <stdio.h>

/* Every move comes with a FEN, and the page draws every square. */
enum {
    MAX_PAGE_SIDE = 1024,
    MAX_PAGE_SQUARES = 65536
};

mntb_status page_check_board(exchange *request, mntb_board board)
{
    if (mntb_upright(board).ranks <= MAX_PAGE_SIDE && mntb_area(board) <= MAX_PAGE_SQUARES)
        return MNTB_OK;
    return MNTB_FAIL(&request->error, MNTB_OVER_LIMIT,
                     "the explorer shows boards of up to %d squares, and %d on a side",
                     MAX_PAGE_SQUARES, MAX_PAGE_SIDE);
}

/* A FEN gives its own board. Only a piece list that names none takes the `board` parameter. */
static mntb_status read_text(exchange *request, parameter text, mntb_reading *reading)
{
    mntb_error *error = &request->error;
    mntb_read_options options = rules_for_reading(request);
    mntb_status status = mntb_read_position(text.text, text.length, &options, reading, error);
    const char *board = exchange_parameter(request, "board").text;
    if (!board || !reading->piece_list)
        return status;
    mntb_status second_status = cli_read_board(board, &options.board, error);
    if (second_status != MNTB_OK)
        return second_status;
    mntb_reading second = {0};
    second_status = mntb_read_position(text.text, text.length, &options, &second, error);
    if (status != MNTB_OK || second_status == MNTB_OK) {
        *reading = second;
        return second_status;
    }
    mntb_board own = reading->position.board;
    snprintf(reading->warning, sizeof reading->warning,
             "the pieces do not fit %dx%d, so the board is now %dx%d", options.board.files,
             options.board.ranks, own.files, own.ranks);
    return MNTB_OK;
}

/* Whether the page could show it for the user to mend. */
static bool can_be_drawn(const mntb_position *position)
{
    for (int i = 0; i < position->piece_count; i++) {
        mntb_square square = position->pieces[i].square;
        if (!mntb_on_board(position->board, square) || mntb_piece_at(position, square) != i)
            return false;
    }
    return position->piece_count > 0;
}

/* The parameter `clock` replaces the position's. Where the material calls for a count, it is that.
 */
static mntb_status read_clock(exchange *request, mntb_position *position)
{
    int64_t clock = -1;
    mntb_status status = exchange_number(request, "clock", 0, 2 * (int64_t)MNTB_MAX_RULE, &clock);
    if (status != MNTB_OK || clock < 0)
        return status;
    mntb_begin_count(position);
    if (!position->count_limit)
        position->count_limit = mntb_phase_of(position, mntb_rule_of(position)).count_limit;
    position->halfmove_clock = (int32_t)clock;
    return MNTB_OK;
}

mntb_status page_read_position(exchange *request, mntb_position *position)
{
    parameter text;
    mntb_reading reading = {0};
    mntb_status status = exchange_require(request, "position", &text);
    if (status == MNTB_OK)
        status = read_text(request, text, &reading);
    if (status == MNTB_OK)
        status = read_clock(request, &reading.position);
    *position = reading.position;
    if (status != MNTB_OK && !(status == MNTB_ILLEGAL_POSITION && can_be_drawn(position) &&
                               mntb_check_position(position, NULL) != MNTB_OK))
        return status;
    status = page_check_board(request, position->board);
    if (status == MNTB_OK)
        status = exchange_set(request, "position", json_position(position));
    if (status == MNTB_OK && *reading.warning)
        status = exchange_set(request, "warning", cli_json_text(reading.warning));
    return status;
}

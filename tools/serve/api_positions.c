/* The page's questions about a position. */
#include "cli/options.h"
#include "routes.h"

#include <stdio.h>
#include <string.h>

/* Every move comes with a FEN, and the page draws every square. */
enum {
    MAX_PAGE_SIDE = 1024,
    MAX_PAGE_SQUARES = 65536
};

/* ---- Reading the position ---- */

/* A FEN gives its own board. Only a piece list that names none takes the `board` parameter. */
static mntb_status read_text(exchange *request, parameter text, mntb_reading *reading)
{
    mntb_error *error = &request->error;
    mntb_status status = mntb_read_position(text.text, text.length, NULL, reading, error);
    const char *board = exchange_parameter(request, "board").text;
    if (!board || !reading->piece_list)
        return status;
    mntb_read_options options = {0};
    mntb_status second_status = cli_read_board(board, &options.board, error);
    if (second_status != MNTB_OK)
        return second_status;
    mntb_reading second = {0};
    second_status = mntb_read_position(text.text, text.length, &options, &second, error);
    if (status == MNTB_OK && second_status != MNTB_OK)
        return MNTB_OK;
    *reading = second;
    return second_status;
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

static json_t *json_position(const mntb_position *position)
{
    json_t *pieces = json_array();
    for (int i = 0; i < position->piece_count; i++) {
        mntb_piece piece = position->pieces[i];
        char letter[] = {mntb_piece_letter(piece.colour, piece.kind), '\0'};
        json_push(&pieces, json_pack("{ss si si}", "letter", letter, "file", piece.square.file,
                                     "rank", piece.square.rank));
    }
    return json_pack("{so si si ss si so}", "fen", json_fen(position), "files",
                     position->board.files, "ranks", position->board.ranks, "turn",
                     position->side_to_move == MNTB_WHITE ? "w" : "b", "move_number",
                     position->move_number > 0 ? position->move_number : 1, "pieces", pieces);
}

/* The reply gets the position even if that is illegal, or its board is still being solved. An
 * illegal one that can be drawn is no failure here; probing it is. */
static mntb_status read_position(exchange *request, mntb_position *position)
{
    parameter text;
    mntb_reading reading = {0};
    mntb_status status = exchange_require(request, "position", &text);
    if (status == MNTB_OK)
        status = read_text(request, text, &reading);
    *position = reading.position;
    if (status != MNTB_OK && !(status == MNTB_ILLEGAL_POSITION && can_be_drawn(position) &&
                               mntb_check_position(position, NULL) != MNTB_OK))
        return status;
    if (mntb_upright(position->board).ranks > MAX_PAGE_SIDE ||
        mntb_area(position->board) > MAX_PAGE_SQUARES)
        return MNTB_FAIL(&request->error, MNTB_OVER_LIMIT,
                         "the explorer shows boards of up to %d squares, and %d on a side",
                         MAX_PAGE_SQUARES, MAX_PAGE_SIDE);
    status = exchange_set(request, "position", json_position(position));
    if (status == MNTB_OK && *reading.warning)
        status = exchange_set(request, "warning", json_message(reading.warning));
    return status;
}

static mntb_status probe_position(exchange *request, mntb_position *position, mntb_value *value)
{
    mntb_status status = read_position(request, position);
    return status == MNTB_OK ? exchange_probe(request, position, value) : status;
}

/* ---- Values and moves ---- */

static json_t *json_square(mntb_square square)
{
    return json_pack("{si si}", "file", square.file, "rank", square.rank);
}

static json_t *json_value(mntb_value value)
{
    static const char *const names[] = {"loss", "draw", "win"};
    return json_pack("{ss so}", "outcome", names[value.outcome - MNTB_LOSS], "plies",
                     value.outcome == MNTB_DRAW ? json_null() : json_integer(value.plies));
}

/* Makes the move too. */
static json_t *json_step(mntb_position *position, mntb_move move)
{
    mntb_move_text san = mntb_move_san(position, move);
    mntb_make_move(position, move);
    return json_pack("{ss ss so so so}", "uci", mntb_move_uci(move).text, "san", san.text, "from",
                     json_square(move.from), "to", json_square(move.to), "fen", json_fen(position));
}

static json_t *json_ranked_move(mntb_position position, mntb_ranked_move ranked)
{
    json_t *move = json_step(&position, ranked.move);
    if (json_object_update_new(move, json_value(ranked.value)) == 0)
        return move;
    json_decref(move);
    return NULL;
}

/* The most plies that a mate from here may take under the rule. */
static int32_t allowance(const mntb_position *position, mntb_rule rule)
{
    int32_t plies = 0;
    for (int32_t step = 1 << 20; step; step /= 2)
        if (mntb_mate_fits(position, (mntb_value){MNTB_WIN, plies + step}, rule))
            plies += step;
    return plies;
}

static json_t *json_facts(const mntb_position *position, size_t move_count)
{
    bool check = mntb_in_check(position, position->side_to_move);
    return json_pack("{sb sb sb s{si si}}", "check", check, "stalemate", !check && !move_count,
                     "insufficient_material", position->piece_count == 2, "allowance",
                     "fifty_moves", allowance(position, MNTB_FIFTY_MOVES), "makruk",
                     allowance(position, MNTB_MAKRUK));
}

mntb_status api_position(exchange *request)
{
    mntb_position position;
    mntb_value value;
    mntb_status status = probe_position(request, &position, &value);
    if (status != MNTB_OK)
        return status;
    mntb_ranked_move *moves;
    size_t count;
    status = exchange_rank_moves(request, &position, &moves, &count);
    if (status == MNTB_OK)
        status = exchange_merge(request, json_value(value));
    if (status == MNTB_OK)
        status = exchange_merge(request, json_facts(&position, count));
    if (status == MNTB_OK) {
        json_t *list = json_array();
        for (size_t i = 0; i < count; i++)
            json_push(&list, json_ranked_move(position, moves[i]));
        status = exchange_set(request, "moves", list);
    }
    free(moves);
    return status;
}

/* ---- The best line ---- */

typedef struct best_line {
    mntb_position start;
    mntb_value value;
    mntb_move *moves; /* the caller frees them, even after a failure */
    size_t count;
} best_line;

static mntb_status find_line(exchange *request, best_line *line)
{
    *line = (best_line){0};
    mntb_status status = probe_position(request, &line->start, &line->value);
    if (status != MNTB_OK)
        return status;
    return exchange_best_line(request, &line->start, line->value, &line->moves, &line->count);
}

mntb_status api_line(exchange *request)
{
    best_line line;
    mntb_status status = find_line(request, &line);
    if (status == MNTB_OK) {
        json_t *steps = json_array();
        mntb_position position = line.start;
        for (size_t i = 0; i < line.count; i++)
            json_push(&steps, json_step(&position, line.moves[i]));
        status = exchange_set(request, "line", steps);
    }
    free(line.moves);
    return status;
}

mntb_status api_pgn(exchange *request)
{
    best_line line;
    mntb_status status = find_line(request, &line);
    if (status == MNTB_OK) {
        mntb_write_pgn(&request->body, &(mntb_game){.start = &line.start,
                                                    .moves = line.moves,
                                                    .count = line.count,
                                                    .outcome = line.value.outcome,
                                                    .event = "Best play"});
        request->type = "application/x-chess-pgn";
        snprintf(request->file_name, sizeof request->file_name, "KRvK-%dx%d.pgn",
                 (int)line.start.board.files, (int)line.start.board.ranks);
    }
    free(line.moves);
    return status;
}

/* ---- The heat map ---- */

static mntb_status find_piece(exchange *request, const mntb_position *position, int *index)
{
    const char *name = exchange_parameter(request, "piece").text;
    bool rook = !name || !strcmp(name, "rook");
    bool white = name && !strcmp(name, "white-king");
    if (!rook && !white && strcmp(name, "black-king") != 0)
        return MNTB_FAIL(&request->error, MNTB_BAD_SYNTAX,
                         "the piece must be rook, white-king or black-king");
    for (*index = 0; *index < position->piece_count; ++*index) {
        mntb_piece piece = position->pieces[*index];
        if (rook ? piece.kind == MNTB_ROOK
                 : piece.kind == MNTB_KING && (piece.colour == MNTB_WHITE) == white)
            return MNTB_OK;
    }
    return MNTB_FAIL(&request->error, MNTB_UNSUPPORTED_MATERIAL,
                     "a heat map needs king and rook against king");
}

static mntb_status probe_slice(exchange *request, const mntb_position *position, int piece,
                               int32_t *plies, size_t area)
{
    mntb_error *error = &request->error;
    mntb_status status = mntb_probe_slice(request->tablebase, position, piece, plies, area, error);
    if (status != MNTB_MISSING_TABLE || (status = exchange_borrow(request, position->board)))
        return status;
    return mntb_probe_slice(request->tablebase, position, piece, plies, area, error);
}

mntb_status api_heat(exchange *request)
{
    mntb_position position;
    int piece;
    mntb_status status = read_position(request, &position);
    if (status != MNTB_OK || (status = find_piece(request, &position, &piece)))
        return status;
    size_t area = (size_t)mntb_area(position.board);
    int32_t *plies = calloc(area, sizeof *plies);
    if (!plies)
        return mntb_no_memory(&request->error, "the heat map");
    status = probe_slice(request, &position, piece, plies, area);
    if (status == MNTB_OK) {
        json_t *cells = json_array();
        for (size_t i = 0; i < area; i++)
            json_push(&cells, json_integer(plies[i]));
        json_t *from = json_square(position.pieces[piece].square);
        status = exchange_merge(request, json_pack("{so so}", "from", from, "plies", cells));
    }
    free(plies);
    return status;
}

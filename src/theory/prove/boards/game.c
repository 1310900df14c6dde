#include "theory/prove/boards/game.h"

#include "theory/prove/seal.h"

#include <stdlib.h>
#include <string.h>

enum {
    STAY = 1, /* the step across an axis */
    SCRATCH_ROWS = 3
};

static size_t reply_row_size(const boards_game *game)
{
    return (size_t)game->ranks.reply_count + 1;
}

static boards_value *reply_row(const boards_game *game, int file_reply)
{
    return game->replied + (size_t)file_reply * reply_row_size(game);
}

static void fill(boards_value *values, size_t count, int value)
{
    for (size_t i = 0; i < count; i++)
        values[i] = (boards_value)value;
}

bool boards_game_create(boards_game *game, boards_shape files, boards_shape ranks)
{
    *game = (boards_game){0};
    if (!boards_axis_create(&game->files, files) || !boards_axis_create(&game->ranks, ranks))
        return false;
    size_t size = ((size_t)game->files.reply_count + 1) * reply_row_size(game);
    game->replied = calloc(size, sizeof(boards_value));
    game->scratch = calloc(SCRATCH_ROWS * reply_row_size(game), sizeof(boards_value));
    if (game->replied)
        fill(game->replied, size, BOARDS_NEVER);
    return game->replied && game->scratch;
}

void boards_game_free(boards_game *game)
{
    boards_axis_free(&game->files);
    boards_axis_free(&game->ranks);
    free(game->replied);
    free(game->scratch);
}

/* ---- The rules ---- */

static bool kings_touch(boards_placing x, boards_placing y)
{
    return abs(x.king - x.black) <= 1 && abs(y.king - y.black) <= 1;
}

static bool is_possible(boards_placing x, boards_placing y)
{
    return !kings_touch(x, y) && (x.rook != x.king || y.rook != y.king) &&
           (x.rook != x.black || y.rook != y.black);
}

/* Whether the rook shares Black's line in `across`, with no king between them in `along`. */
static bool checks_along(boards_placing across, boards_placing along)
{
    return across.rook == across.black &&
           (across.king != across.black || (along.king < along.rook) == (along.king < along.black));
}

static bool in_check(boards_placing x, boards_placing y)
{
    return checks_along(x, y) || checks_along(y, x);
}

bool boards_is_legal(const boards_game *game, int file_class, int rank_class)
{
    boards_placing x = game->files.classes[file_class].example;
    boards_placing y = game->ranks.classes[rank_class].example;
    return is_possible(x, y) && !in_check(x, y);
}

boards_value *boards_new_tables(const boards_game *game, int count, int value)
{
    size_t size = boards_table_size(game);
    boards_value *tables = calloc((size_t)count, size * sizeof *tables);
    if (!tables)
        return NULL;
    fill(tables, size, BOARDS_ILLEGAL);
    for (int i = 0; i < game->files.class_count; i++)
        for (int j = 0; j < game->ranks.class_count; j++) {
            boards_placing x = game->files.classes[i].example, y = game->ranks.classes[j].example;
            if (boards_is_legal(game, i, j))
                tables[boards_cell(game, i, j)] = (boards_value)value;
            else if (x.rook == x.black && y.rook == y.black && !kings_touch(x, y))
                tables[boards_cell(game, i, j)] = BOARDS_NEVER;
        }
    for (int copy = 1; copy < count; copy++)
        memcpy(tables + (size_t)copy * size, tables, size * sizeof *tables);
    return tables;
}

/* ---- Black's ply ---- */

static void play_black_row(boards_game *game, const boards_value *const after[9], int file_reply)
{
    const boards_axis *ranks = &game->ranks;
    const int *files_to = game->files.replies[file_reply].to;
    boards_value *best[3]; /* for each step in ranks, over the steps in files */
    for (int j = 0; j < 3; j++) {
        best[j] = game->scratch + (size_t)j * reply_row_size(game);
        fill(best[j], (size_t)ranks->class_count + 1, BOARDS_ILLEGAL);
        for (int i = 0; i < 3; i += j == STAY ? 2 : 1) {
            const boards_value *row = after[3 * i + j] + boards_cell(game, files_to[i], 0);
            for (int class = 0, count = ranks->class_count; class < count; class ++)
                best[j][class] = (boards_value)boards_max(best[j][class], row[class]);
        }
    }
    boards_placing x = game->files.classes[files_to[STAY]].example;
    boards_value *replied = reply_row(game, file_reply);
    for (int reply = 0; reply < ranks->reply_count; reply++) {
        const int *to = ranks->replies[reply].to;
        boards_placing y = ranks->classes[to[STAY]].example;
        int value = boards_max(boards_max(best[0][to[0]], best[1][to[1]]), best[2][to[2]]);
        bool stalemate = value == BOARDS_ILLEGAL && !in_check(x, y);
        replied[reply] = (boards_value)(stalemate || !is_possible(x, y) ? BOARDS_NEVER : value);
    }
}

void boards_play_black(boards_game *game, const boards_value *const after[9])
{
    for (int reply = 0; reply < game->files.reply_count; reply++)
        play_black_row(game, after, reply);
}

/* ---- White's ply ---- */

/* For one sample of the files, and each reply in ranks: the least value after... */
typedef struct white_rows {
    const boards_value *still; /* ...a move that changes no file */
    boards_value *level;       /* ...a king's step or a rook's move along a rank */
    boards_value *any;         /* ...a king's step to any of three files */
} white_rows;

/* Only White's king can block the rook: with Black's in the way, it would be giving check. */
static void slide_along_ranks(const boards_game *game, const boards_sample *x, boards_value *level)
{
    const boards_axis *ranks = &game->ranks;
    boards_value *blocked = game->scratch + 2 * reply_row_size(game);
    boards_placing p = x->placing;
    fill(blocked, reply_row_size(game), BOARDS_NEVER);
    for (int file = 0; file < p.lines; file++) {
        const boards_value *after = reply_row(game, x[file - p.rook].king.to[STAY]);
        boards_value *least = (file < p.king) == (p.rook < p.king) ? level : blocked;
        for (int reply = 0, count = file == p.rook ? 0 : ranks->reply_count; reply < count; reply++)
            least[reply] = (boards_value)boards_min(least[reply], after[reply]);
    }
    for (int reply = 0; reply < ranks->reply_count; reply++) {
        const boards_placing *y = &ranks->classes[ranks->replies[reply].to[STAY]].example;
        if (y->rook != y->king)
            level[reply] = (boards_value)boards_min(level[reply], blocked[reply]);
    }
}

static white_rows white_rows_of(const boards_game *game, const boards_costs *costs,
                                const boards_sample *x)
{
    white_rows rows = {reply_row(game, x->king.to[STAY]), game->scratch,
                       game->scratch + reply_row_size(game)};
    const boards_value *back = reply_row(game, x->king.to[0]),
                       *forward = reply_row(game, x->king.to[2]);
    boards_value back_cost = (boards_value)costs->files[0],
                 forward_cost = (boards_value)costs->files[2];
    for (size_t reply = 0, count = reply_row_size(game); reply < count; reply++) {
        rows.level[reply] = (boards_value)boards_min((boards_value)(back[reply] + back_cost),
                                                     (boards_value)(forward[reply] + forward_cost));
        rows.any[reply] = (boards_value)boards_min(rows.level[reply], rows.still[reply]);
    }
    slide_along_ranks(game, x, rows.level);
    return rows;
}

/* `y` is the first of the samples that differ only in the rook's rank. */
static void play_white_file(const white_rows *rows, const boards_costs *costs, bool on_kings_file,
                            const boards_sample *y, bool greatest, boards_value *result)
{
    boards_value below[BOARDS_MAX_LINES];
    int blocker = on_kings_file ? y->placing.king : -1, passed = BOARDS_NEVER;
    for (int rank = 0; rank < y->placing.lines; rank++) {
        below[rank] = (boards_value)passed;
        passed =
            rank == blocker ? BOARDS_NEVER : boards_min(passed, rows->still[y[rank].king.to[STAY]]);
    }
    passed = BOARDS_NEVER;
    for (int rank = y->placing.lines; rank-- > 0;) {
        const int *to = y[rank].king.to;
        int value = boards_min(boards_min(passed, below[rank]), rows->level[to[STAY]]);
        value = boards_min(value, rows->any[to[0]] + costs->ranks[0]);
        value = boards_min(value, rows->any[to[2]] + costs->ranks[2]) + costs->move;
        boards_value *kept = &result[y[rank].class];
        *kept = (boards_value)(greatest ? boards_max(*kept, value) : boards_min(*kept, value));
        passed = rank == blocker ? BOARDS_NEVER : boards_min(passed, rows->still[to[STAY]]);
    }
}

void boards_play_white(boards_game *game, const boards_costs *costs, bool greatest,
                       boards_value *result)
{
    fill(result, boards_table_size(game), greatest ? BOARDS_ILLEGAL : BOARDS_NEVER);
    const boards_sample *last = game->ranks.samples + game->ranks.sample_count;
    for (int i = 0; i < game->files.sample_count; i++) {
        const boards_sample *x = &game->files.samples[i];
        white_rows rows = white_rows_of(game, costs, x);
        for (const boards_sample *y = game->ranks.samples; y < last; y += y->placing.lines)
            play_white_file(&rows, costs, x->placing.rook == x->placing.king, y, greatest,
                            result + boards_cell(game, x->class, 0));
    }
}

void boards_put_table(const boards_game *game, const boards_value *table, mntb_buffer *cells)
{
    size_t row = (size_t)boards_code_count(game->ranks.shape);
    size_t size = (size_t)boards_code_count(game->files.shape) * row;
    int8_t *written = mntb_buffer_reserve(cells, size);
    if (!written)
        return;
    memset(written, PROVE_NO_ENTRY, size);
    cells->size += size;
    for (int i = 0; i < game->files.class_count; i++)
        for (int j = 0; j < game->ranks.class_count; j++) {
            int value = table[boards_cell(game, i, j)];
            if (abs(value) < PROVE_NO_ENTRY)
                written[(size_t)game->files.classes[i].code * row +
                        (size_t)game->ranks.classes[j].code] = (int8_t)value;
        }
}

/* Depth-first: the attacker needs one move that works, and the defender one that escapes. Nothing
 * is pruned on a guess. Draws by rule do not apply to problems, so a position's result does not
 * depend on the way to it, and the table's bounds are exact. */
#include "directmate/search.h"

enum {
    WORK_A_POLL = 1 << 16, /* in moves generated */
    SHORT_PROBLEM_MOVES = 3,
    SHORT_TABLE_ENTRIES = 1 << 16,
    LONG_TABLE_ENTRIES = 1 << 22
};

/* Both bounds count the attacker's moves. Zero says nothing. */
typedef struct search_entry {
    uint64_t check;
    game_move best;
    uint8_t mate_within, no_mate_within;
} search_entry;

bool search_open(mate_search *search, const mntb_position *position, int most_moves,
                 mntb_progress progress)
{
    size_t entries = most_moves <= SHORT_PROBLEM_MOVES ? SHORT_TABLE_ENTRIES : LONG_TABLE_ENTRIES;
    *search = (mate_search){.table = calloc(entries, sizeof(search_entry)),
                            .table_mask = entries - 1,
                            .progress = progress};
    return search->table && game_open(&search->game, position);
}

void search_close(mate_search *search)
{
    for (int ply = 0; ply < SEARCH_MAX_PLIES; ply++)
        free(search->levels[ply].moves);
    free(search->table);
    game_close(&search->game);
}

static int depth_of(const search_entry *entry)
{
    return entry->mate_within ? entry->mate_within : entry->no_mate_within;
}

/* The position's entry, or else the shallower of the two that it could replace. */
static search_entry *find_entry(mate_search *search, game_hash hash)
{
    search_entry *one = &search->table[hash.slot & search->table_mask];
    search_entry *other = &search->table[(hash.slot ^ 1) & search->table_mask];
    if (one->check == hash.check || other->check == hash.check)
        return one->check == hash.check ? one : other;
    return depth_of(one) <= depth_of(other) ? one : other;
}

/* Levels go by the plies left, which differ between any two nodes on a path. */
static search_level *enter_level(mate_search *search, int plies_left)
{
    search_level *level = &search->levels[plies_left];
    if (!level->moves)
        level->moves = calloc(game_most_moves(&search->game), sizeof *level->moves);
    if (!level->moves)
        search->status = MNTB_OUT_OF_MEMORY;
    if (search->work >= WORK_A_POLL && search->status == MNTB_OK) {
        search->work = 0;
        if (!mntb_go_on(search->progress, search->stage, search->fraction))
            search->status = MNTB_INTERRUPTED;
    }
    return search->status == MNTB_OK ? level : NULL;
}

static bool is_checkmate(mate_search *search)
{
    game *play = &search->game;
    int side = play->state.side;
    const search_level *level = game_in_check(play, side) ? enter_level(search, 0) : NULL;
    for (int piece = play->first[side]; level && piece < play->first[side + 1]; piece++) {
        const game_move *end = game_moves_of(play, piece, level->moves);
        for (const game_move *move = level->moves; move < end; move++) {
            game_undo undo;
            if (game_make(play, *move, &undo)) {
                game_take_back(play, *move, &undo);
                return false;
            }
        }
    }
    return level;
}

/* Moves are tried in rounds, the likeliest to work first. */
typedef enum move_round {
    ROUND_REMEMBERED,
    ROUND_KILLER,
    ROUND_CHECKS,
    ROUND_CAPTURES,
    ROUND_REST
} move_round;

static bool is_in_round(const game *play, game_move move, move_round round, game_move remembered,
                        game_move killer)
{
    game_piece piece = play->pieces[move.piece];
    switch (round) {
    case ROUND_REMEMBERED:
        return game_same_move(move, remembered);
    case ROUND_KILLER:
        return game_same_move(move, killer);
    case ROUND_CHECKS:
        piece.cell = move.to;
        return game_attacks(play, piece, game_king(play, mntb_opponent(piece.colour)));
    case ROUND_CAPTURES:
        return play->cells[move.to] != CELL_EMPTY || move.promotion;
    default:
        return true;
    }
}

static game_move *keep_checks(const game *play, game_move *moves, const game_move *end)
{
    game_move *kept = moves;
    for (; moves < end; moves++)
        if (game_may_check(play, *moves))
            *kept++ = *moves;
    return kept;
}

static bool ends_in_mate(mate_search *search, int plies);

/* The attacker is to move when the plies left are odd. `best` comes in as a hint. */
static bool try_moves(mate_search *search, search_level *level, int plies, game_move *best)
{
    game *play = &search->game;
    bool attacking = plies % 2, can_move = false;
    game_move *untried = level->moves, *end = game_moves(play, untried);
    search->work += (size_t)(end - untried) + 1;
    if (plies == 1)
        end = keep_checks(play, untried, end);

    for (move_round round = plies == 1 ? ROUND_REST : ROUND_REMEMBERED; untried < end; round++)
        for (game_move *next = untried; next < end; next++) {
            game_move move = *next;
            if (!is_in_round(play, move, round, *best, level->killer))
                continue;
            *next = *untried++;
            game_undo undo;
            if (!game_make(play, move, &undo))
                continue;
            bool mate = ends_in_mate(search, plies - 1);
            game_take_back(play, move, &undo);
            if (mate == attacking || search->status != MNTB_OK) {
                *best = level->killer = move;
                return mate;
            }
            can_move = true;
        }
    return !attacking && (can_move || game_in_check(play, play->state.side));
}

static bool ends_in_mate(mate_search *search, int plies)
{
    if (plies == 0)
        return is_checkmate(search);
    int moves = (plies + 1) / 2;
    game_hash hash = game_position_hash(&search->game);
    search_entry known = *find_entry(search, hash);
    if (known.check != hash.check)
        known = (search_entry){.check = hash.check};
    if (moves <= known.no_mate_within)
        return false;
    if (known.mate_within && known.mate_within <= moves)
        return true;

    search_level *level = enter_level(search, plies);
    bool mate = level && try_moves(search, level, plies, &known.best);
    *(mate ? &known.mate_within : &known.no_mate_within) = (uint8_t)moves;
    *find_entry(search, hash) = known;
    return mate;
}

bool search_mates(mate_search *search, int moves)
{
    return ends_in_mate(search, 2 * moves - 1);
}

bool search_is_mated(mate_search *search, int moves)
{
    return ends_in_mate(search, 2 * moves);
}

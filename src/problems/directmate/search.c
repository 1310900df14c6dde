/* Depth-first: the attacker needs one move that works, and the defender one that escapes. Nothing
 * is pruned on a guess. Draws by rule do not apply to problems, so a position's result does not
 * depend on the way to it, and the table's bounds are exact. */
#include "problems/directmate/search.h"

#include "problems/directmate/hash.h"

enum {
    WORK_A_POLL = 1 << 16, /* in moves generated */
    SHORT_PROBLEM_MOVES = 3,
    SHORT_TABLE_ENTRIES = 1 << 16,
    LONG_TABLE_ENTRIES = 1 << 22
};

/* An entry of the transposition table. Its bounds count the attacker's moves, and 0 is none. */
typedef struct search_entry {
    uint64_t check;
    mntb_square best_to; /* these three tell the best move from the others */
    uint8_t best_piece, best_promotion;
    uint8_t mate_within, no_mate_within;
} search_entry;

static bool has_long_riders(const mntb_variant *variant)
{
    for (int kind = MNTB_FIRST_FAIRY; kind < MNTB_KINDS; kind++)
        for (int i = 0; variant->letters[kind] && i < variant->movements[kind].count; i++) {
            mntb_step step = variant->movements[kind].steps[i];
            if (step.range > MNTB_LEAP && (abs(step.files) > 1 || abs(step.ranks) > 1))
                return true;
        }
    return false;
}

bool search_open(mate_search *search, const mntb_position *position, int length,
                 mntb_progress progress)
{
    const mntb_variant *variant = mntb_variant_of(position);
    size_t entries = length <= SHORT_PROBLEM_MOVES ? SHORT_TABLE_ENTRIES : LONG_TABLE_ENTRIES;
    *search = (mate_search){.most_moves =
                                mntb_most_moves(variant, position->board, position->piece_count),
                            .has_long_riders = has_long_riders(variant),
                            .table = calloc(entries, sizeof(search_entry)),
                            .table_mask = entries - 1,
                            .progress = progress};
    search->position = mntb_sorted_position(position);
    mntb_start_play(&search->play, &search->position);
    search->play.mailbox = mntb_new_mailbox(&search->position);
    return search->table && search->play.mailbox;
}

void search_close(mate_search *search)
{
    for (int ply = 0; ply < SEARCH_MAX_PLIES; ply++)
        free(search->levels[ply].moves);
    free(search->table);
    free(search->play.mailbox);
}

static int depth_of(const search_entry *entry)
{
    return entry->mate_within ? entry->mate_within : entry->no_mate_within;
}

/* The position's entry, or else the shallower of the two that it could replace. */
static search_entry *find_entry(mate_search *search, position_hash hash)
{
    search_entry *one = &search->table[hash.slot & search->table_mask];
    search_entry *other = &search->table[(hash.slot ^ 1) & search->table_mask];
    if (one->check == hash.check || other->check == hash.check)
        return one->check == hash.check ? one : other;
    return depth_of(one) <= depth_of(other) ? one : other;
}

/* A level is the workspace of one node. No two nodes on a path have the same plies left. */
static search_level *enter_level(mate_search *search, int plies_left)
{
    search_level *level = &search->levels[plies_left];
    if (!level->moves)
        level->moves = calloc(search->most_moves, sizeof *level->moves);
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
    mntb_play *play = &search->play;
    int side = search->position.side_to_move;
    const search_level *level = mntb_play_in_check(play, side) ? enter_level(search, 0) : NULL;
    for (int piece = play->first[side]; level && piece < play->end[side]; piece++) {
        const mntb_indexed_move *end = mntb_list_moves_of(play, piece, level->moves);
        for (const mntb_indexed_move *move = level->moves; move < end; move++)
            if (mntb_leaves_king_safe(play, *move))
                return false;
    }
    return level;
}

static inline bool attacks_king(const mate_search *search, mntb_piece piece)
{
    return mntb_attacks(&search->position, search->play.mailbox, piece,
                        mntb_king_square(&search->play, mntb_opponent(piece.colour)));
}

static bool gives_direct_check(const mate_search *search, mntb_indexed_move move)
{
    mntb_piece piece = search->position.pieces[move.piece];
    piece.square = move.to;
    return attacks_king(search, piece);
}

/* A piece can uncover a check only from a square where a queen would give one. */
static bool may_uncover_check(const mate_search *search, int index)
{
    mntb_piece piece = search->position.pieces[index];
    piece.kind = MNTB_QUEEN;
    return search->has_long_riders || attacks_king(search, piece);
}

/* Castling and en passant clear a second square. */
static bool is_unusual(const mate_search *search, mntb_indexed_move move)
{
    return move.promotion || move.type == MNTB_CASTLING ||
           (move.other != MNTB_VACANT &&
            !mntb_same_square(move.to, search->position.pieces[move.other].square));
}

static bool gives_mate(mate_search *search, mntb_indexed_move move)
{
    mntb_undo undo;
    if (!mntb_try_move(&search->play, move, &undo))
        return false;
    bool mate = is_checkmate(search);
    mntb_undo_move(&search->play, move, &undo);
    return mate;
}

/* Looks for mate in one. The piece that mated last is tried first, as it often mates again. */
static bool mates_at_once(mate_search *search, search_level *level)
{
    mntb_play *play = &search->play;
    int side = search->position.side_to_move, men = play->end[side] - play->first[side];
    for (int tried = 0, piece = level->killer.piece; tried < men; tried++, piece++) {
        if (piece < play->first[side] || piece >= play->end[side])
            piece = play->first[side];
        const mntb_indexed_move *end = mntb_list_moves_of(play, piece, level->moves);
        bool may_uncover = end > level->moves && may_uncover_check(search, piece);
        search->work += (size_t)(end - level->moves) + 1;
        for (const mntb_indexed_move *move = level->moves; move < end; move++)
            if ((may_uncover || is_unusual(search, *move) || gives_direct_check(search, *move)) &&
                gives_mate(search, *move)) {
                level->killer = *move;
                return true;
            }
    }
    return false;
}

/* Moves are tried in rounds, the likeliest to work first. */
typedef enum move_round {
    ROUND_REMEMBERED,
    ROUND_KILLER,
    ROUND_CHECKS,
    ROUND_CAPTURES,
    ROUND_REST
} move_round;

static bool is_same_move(mntb_indexed_move a, mntb_indexed_move b)
{
    return mntb_same_square(a.to, b.to) && a.piece == b.piece && a.promotion == b.promotion;
}

static bool is_in_round(const mate_search *search, mntb_indexed_move move, move_round round,
                        mntb_indexed_move remembered, mntb_indexed_move killer)
{
    switch (round) {
    case ROUND_REMEMBERED:
        return is_same_move(move, remembered);
    case ROUND_KILLER:
        return is_same_move(move, killer);
    case ROUND_CHECKS:
        return gives_direct_check(search, move);
    case ROUND_CAPTURES:
        return move.other != MNTB_VACANT || move.promotion;
    default:
        return true;
    }
}

static bool ends_in_mate(mate_search *search, int plies, position_hash pieces);

/* The attacker is to move when the plies left are odd. `best` comes in as a hint. */
static bool try_moves(mate_search *search, search_level *level, int plies, position_hash pieces,
                      mntb_indexed_move *best)
{
    mntb_play *play = &search->play;
    bool attacking = plies % 2, can_move = false;
    mntb_indexed_move *untried = level->moves, *end = mntb_list_moves(play, untried);
    search->work += (size_t)(end - untried) + 1;
    for (move_round round = ROUND_REMEMBERED; untried < end; round++)
        for (mntb_indexed_move *next = untried; next < end; next++) {
            mntb_indexed_move move = *next;
            if (!is_in_round(search, move, round, *best, level->killer))
                continue;
            *next = *untried++;
            mntb_undo undo;
            if (!mntb_try_move(play, move, &undo))
                continue;
            bool mate =
                ends_in_mate(search, plies - 1, hash_after(pieces, &search->position, move, &undo));
            mntb_undo_move(play, move, &undo);
            if (mate == attacking || search->status != MNTB_OK) {
                *best = level->killer = move;
                return mate;
            }
            can_move = true;
        }
    return !attacking && (can_move || mntb_play_in_check(play, search->position.side_to_move));
}

static bool ends_in_mate(mate_search *search, int plies, position_hash pieces)
{
    int moves = (plies + 1) / 2;
    position_hash hash = hash_with_rights(pieces, &search->position);
    search_entry known = *find_entry(search, hash);
    if (known.check != hash.check)
        known = (search_entry){.check = hash.check, .best_piece = MNTB_VACANT};
    if (moves <= known.no_mate_within)
        return false;
    if (known.mate_within && known.mate_within <= moves)
        return true;

    search_level *level = enter_level(search, plies);
    mntb_indexed_move best = {
        .to = known.best_to, .piece = known.best_piece, .promotion = known.best_promotion};
    bool mate = level && (plies == 1 ? mates_at_once(search, level)
                                     : try_moves(search, level, plies, pieces, &best));
    known.best_to = best.to;
    known.best_piece = best.piece;
    known.best_promotion = best.promotion;
    *(mate ? &known.mate_within : &known.no_mate_within) = (uint8_t)moves;
    *find_entry(search, hash) = known;
    return mate;
}

bool search_mates(mate_search *search, int moves)
{
    return ends_in_mate(search, 2 * moves - 1, hash_of_pieces(&search->position));
}

bool search_is_mated(mate_search *search, int moves)
{
    return moves ? ends_in_mate(search, 2 * moves, hash_of_pieces(&search->position))
                 : is_checkmate(search);
}

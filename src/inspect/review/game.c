#include "inspect/review/game.h"

#include <stdio.h>
#include <stdlib.h>

/* Only checkmate and mate in one are known with more men, and looking for them at every ply would
 * take most of the time of a review. */
mntb_status review_move(mntb_tablebase *tablebase, const mntb_position *position, mntb_move move,
                        move_ranking *ranking, reviewed_move *review, mntb_error *error)
{
    *review = (reviewed_move){0};
    if (position->piece_count > MNTB_MAX_MEN || mntb_is_null_move(move))
        return MNTB_OK;
    mntb_assessment assessment;
    mntb_status status = mntb_assess(tablebase, position, &assessment, error);
    if (lacks_table(status))
        return MNTB_OK;
    if (status || (status = rank_moves(tablebase, position, SIZE_MAX, ranking, error)))
        return status;
    for (size_t i = 0; i < ranking->count; i++)
        if (mntb_same_move(ranking->moves[i].move, move))
            *review = (reviewed_move){true, ranking->moves[i], ranking->moves[0],
                                      judge_move(ranking->moves, ranking->count, i)};
    return MNTB_OK;
}

typedef struct comment {
    char text[64];
} comment;

/* The outcome stands in for a result that is unknown. */
static const char *result_words(const mntb_assessment *assessment)
{
    static const char *const words[] = {"loss", "blessed loss", "draw", "cursed win", "win"};
    int result = assessment->result == MNTB_RESULT_UNKNOWN ? 2 * assessment->value.outcome
                                                           : assessment->result;
    return words[result - MNTB_RESULT_LOSS];
}

static comment describe_mistake(const reviewed_move *review)
{
    comment words;
    int32_t cost = review->verdict.cost;
    if (review->verdict.mark == MARK_SLOWER)
        snprintf(words.text, sizeof words.text, "The mate comes %d move%s %s.", (int)cost,
                 cost == 1 ? "" : "s",
                 review->best.assessment.value.outcome == MNTB_WIN ? "later" : "sooner");
    else
        snprintf(words.text, sizeof words.text, "A %s becomes a %s.",
                 result_words(&review->best.assessment), result_words(&review->played.assessment));
    return words;
}

static void mark_move(mntb_mark *mark, comment *words, const reviewed_move *review)
{
    static const uint8_t glyphs[] = {[MARK_ONLY] = MNTB_GOOD_MOVE,
                                     [MARK_SLOWER] = MNTB_DUBIOUS_MOVE,
                                     [MARK_MISTAKE] = MNTB_MISTAKE,
                                     [MARK_BLUNDER] = MNTB_BLUNDER};
    if (review->verdict.mark != MARK_NONE)
        mark->glyph = glyphs[review->verdict.mark];
    if (is_mistake(review)) {
        *words = describe_mistake(review);
        mark->comment = words->text;
        mark->variation = &review->best.move;
        mark->variation_length = 1;
    }
}

void write_reviewed_game(mntb_buffer *out, const mntb_pgn_game *game, const reviewed_move *reviews)
{
    mntb_pgn_game marked = *game;
    marked.marks = calloc(game->count + 1, sizeof *marked.marks);
    comment *comments = calloc(game->count + 1, sizeof *comments);
    if (marked.marks && comments) {
        for (size_t i = 0; i < game->count; i++) {
            if (game->marks)
                marked.marks[i] = game->marks[i];
            mark_move(&marked.marks[i], &comments[i], &reviews[i]);
        }
        mntb_write_game(out, &marked);
    } else {
        out->failed = true;
    }
    free(comments);
    free(marked.marks);
}

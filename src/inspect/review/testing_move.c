#include "inspect/review/testing_move.h"

#include "chess/rules.h"

typedef struct reply_count {
    size_t safe, losing;
} reply_count;

static reply_count count_replies(const move_ranking *replies)
{
    size_t losing = 0;
    for (size_t i = 0; i < replies->count; i++)
        losing += replies->moves[i].assessment.value.outcome == MNTB_LOSS;
    return (reply_count){replies->count ? replies->count - losing : SIZE_MAX, losing};
}

mntb_status find_testing_move(mntb_tablebase *tablebase, const mntb_position *position,
                              const move_ranking *ranking, size_t *index, mntb_error *error)
{
    move_ranking replies = {0};
    reply_count best = {SIZE_MAX, 0};
    mntb_status status = MNTB_OK;
    *index = 0;
    for (size_t i = 0; i < ranking->count && status == MNTB_OK; i++) {
        if (ranking->moves[i].assessment.result != MNTB_RESULT_DRAW)
            continue;
        mntb_position next = *position;
        mntb_make_move(&next, ranking->moves[i].move);
        status = rank_moves(tablebase, &next, SIZE_MAX, &replies, error);
        reply_count count = count_replies(&replies);
        if (count.safe < best.safe || (count.safe == best.safe && count.losing > best.losing)) {
            best = count;
            *index = i;
        }
    }
    mntb_buffer_free(&replies.memory);
    return status;
}

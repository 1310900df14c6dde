#include "gaviota/adapter.h"

#include <gtb-probe.h>

enum {
    CACHE_BYTES = 32 << 20 /* far more than KRK fills */
};

static const char **paths;

bool gaviota_open(void)
{
    paths = tbpaths_add(tbpaths_init(), GAVIOTA_TABLES);
    tb_init(0, tb_CP4, paths);
    return tbcache_init(CACHE_BYTES, 0) && tb_availability() & 1;
}

void gaviota_close(void)
{
    tbcache_done();
    tb_done();
    paths = tbpaths_done(paths);
}

gaviota_position gaviota_convert(const mntb_position *position)
{
    gaviota_position result = {
        .side_to_move = position->side_to_move == MNTB_WHITE ? tb_WHITE_TO_MOVE : tb_BLACK_TO_MOVE,
        .squares = {{0, tb_NOSQUARE, tb_NOSQUARE}, {0, tb_NOSQUARE, tb_NOSQUARE}}};
    for (int i = 0; i < position->piece_count; i++) {
        mntb_piece piece = position->pieces[i];
        bool rook = piece.kind == MNTB_ROOK;
        result.squares[piece.colour][rook] = (unsigned)(8 * piece.square.rank + piece.square.file);
        result.kinds[piece.colour][rook] = rook ? tb_ROOK : tb_KING;
    }
    return result;
}

bool gaviota_probe(const gaviota_position *position, mntb_value *value)
{
    unsigned verdict, plies;
    if (!tb_probe_hard(position->side_to_move, tb_NOSQUARE, tb_NOCASTLE,
                       position->squares[MNTB_WHITE], position->squares[MNTB_BLACK],
                       position->kinds[MNTB_WHITE], position->kinds[MNTB_BLACK], &verdict, &plies))
        return false;
    bool wins = (verdict == tb_WMATE) == (position->side_to_move == tb_WHITE_TO_MOVE);
    *value = verdict == tb_DRAW ? (mntb_value){MNTB_DRAW, -1}
                                : (mntb_value){wins ? MNTB_WIN : MNTB_LOSS, (int32_t)plies};
    return verdict == tb_DRAW || verdict == tb_WMATE || verdict == tb_BMATE;
}

#include "gaviota/adapter.h"

#include <gtb-probe.h>

enum {
    CACHE_BYTES = 32 << 20 /* far more than the three-man tables fill */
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
    static const unsigned char kinds[] = {tb_NOPIECE, tb_PAWN,  tb_KNIGHT, tb_BISHOP,
                                          tb_ROOK,    tb_QUEEN, tb_KING};
    gaviota_position result = {
        .side_to_move = position->side_to_move == MNTB_WHITE ? tb_WHITE_TO_MOVE : tb_BLACK_TO_MOVE,
        .squares = {{0, tb_NOSQUARE, tb_NOSQUARE}, {0, tb_NOSQUARE, tb_NOSQUARE}}};
    for (int i = 0; i < position->piece_count; i++) {
        mntb_piece piece = position->pieces[i];
        bool second = piece.kind != MNTB_KING;
        result.squares[piece.colour][second] =
            (unsigned)(8 * piece.square.rank + piece.square.file);
        result.kinds[piece.colour][second] = kinds[piece.kind];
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

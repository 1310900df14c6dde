/* The routes (docs/explorer.md). */
#ifndef MNTB_SERVE_ROUTES_H
#define MNTB_SERVE_ROUTES_H

#include "exchange.h"

#define PGN_TYPE "application/x-chess-pgn"

route_handler lichess_position, lichess_mainline;
route_handler api_position, api_heat;
route_handler api_read, api_line, api_pgn;
route_handler api_game, api_review;
route_handler api_board, api_start, api_study, api_endings, api_longest, api_variants;

#endif

/* The routes (docs/explorer.md). */
#ifndef MNTB_SERVE_ROUTES_H
#define MNTB_SERVE_ROUTES_H

#include "exchange.h"

route_handler lichess_standard, lichess_mainline;
route_handler api_position, api_line, api_pgn, api_heat;
route_handler api_board, api_longest;

#endif

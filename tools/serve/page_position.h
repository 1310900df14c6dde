/* The position that one of the page's requests is about. */
#ifndef MNTB_SERVE_PAGE_POSITION_H
#define MNTB_SERVE_PAGE_POSITION_H

#include "exchange.h"

/* Refuses a board that is too large to draw. */
mntb_status page_check_board(exchange *request, mntb_board board);

/* Reads the parameter `position`, and puts it in the reply even if it is illegal or its table is
 * still being solved. An illegal one that can be drawn is no failure here; probing it is. */
mntb_status page_read_position(exchange *request, mntb_position *position);

#endif

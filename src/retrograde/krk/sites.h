#ifndef MNTB_RETROGRADE_KRK_SITES_H
#define MNTB_RETROGRADE_KRK_SITES_H

#include "retrograde/krk/levels.h"

/* Makes the sites, and links each plane of the tile to those around it. */
bool sites_create(krk_solver *self);

/* Gives a plane's site, and its images, the front that `level` will read. */
bool sites_publish(krk_solver *self, workspace *work, int32_t plane_number, int level,
                   const front *made);

plane_view site_view(const site *place, int level);

/* Says that one reader has finished with the front of `level`. */
void site_release(site *place, int level);

#endif

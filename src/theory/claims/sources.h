#ifndef MNTB_CLAIMS_SOURCES_H
#define MNTB_CLAIMS_SOURCES_H

#define ROOK_PAPER "T. Thanatipanonda, Rook Endgame Problems in m by n Chess (arXiv:1403.4966)"
#define CAPABLANCA_PAPER "T. Thanatipanonda's note on Capablanca's rook mate"
#define KOTESOVEC "V. Kotěšovec, OEIS A225552 (2013)"

#endif

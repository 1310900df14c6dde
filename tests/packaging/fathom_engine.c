/* Probes as an engine does that was written for Fathom. Usage: fathom_engine TABLES */
#include "tbprobe.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    const uint64_t a1 = 1, h1 = 1 << 7, h8 = (uint64_t)1 << 63;
    if (argc != 2 || !tb_init(argv[1]))
        return 1;
    unsigned result = tb_probe_wdl(a1 | h1, h8, h1 | h8, 0, a1, 0, 0, 0, 0, 0, 0, true);
    puts(result == TB_WIN ? "win" : "no win");
    tb_free();
    return 0;
}

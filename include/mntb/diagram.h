/* Pictures of positions, on any board. Any number of threads may draw at once. */
#ifndef MNTB_DIAGRAM_H
#define MNTB_DIAGRAM_H

#include <mntb/mntb.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum mntb_diagram_style {
    MNTB_SVG = 0,  /* a whole document, which needs no chess font */
    MNTB_LATEX = 1 /* a tikzpicture, which needs only \usepackage{tikz} */
} mntb_diagram_style;

/* Start from all zeros. */
typedef struct mntb_diagram {
    const mntb_position *position;
    const mntb_move *arrow; /* a move to mark, or NULL */
    const int32_t *plies;   /* a heat map from mntb_probe_slice, or NULL */
    int32_t lifted;         /* the piece that the slice lifted */
    int32_t reserved[7];
} mntb_diagram;

/* Like snprintf: writes what fits, with a NUL, and sets `length` to that of the whole picture.
 * Along a side of more than 64 squares, runs of empty files or ranks are left out and marked. */
MNTB_API mntb_status mntb_format_diagram(const mntb_diagram *diagram, mntb_diagram_style style,
                                         char *text, size_t capacity, size_t *length,
                                         mntb_error *error);

#ifdef __cplusplus
}
#endif

#endif

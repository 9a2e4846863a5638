/* The schedule of kernels that draws a volcano. */
#pragma once

#include "volcano/volcano.h"

/* What the picture is shaded from: a volcano's own images, or in a loop's last seconds a blend of two volcanoes'. */
typedef struct {
    Image *summary, *dye, *haze;
    Plates plates;
    const Ejecta *arriving; /* the other volcano's, if any... */
    double arrived;         /* ...and how far they have faded in */
} Shown;

Shown volcano_shown(const Volcano *volcano);
void volcano_draw(Volcano *volcano, const Shown *shown, int alpha, Image *target);

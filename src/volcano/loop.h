/* Makes a stretch of the volcano end as it began. A copy is kept from a few seconds before the stretch. It is woken for
 * the stretch's last seconds, and the picture passes over to it: the fields are blended before they are shaded, and its
 * plates grow as the first one's founder, so nothing is ever seen twice. */
#pragma once

#include "volcano/picture.h"

typedef struct {
    Volcano *copy; /* NULL for no loop */
    long long steps_left, blend_steps;
    Shown blend;
} VolcanoLoop;

/* Moves `volcano` on by the length of the blend. */
void volcano_loop_begin(VolcanoLoop *loop, Volcano *volcano, long long steps);
void volcano_loop_free(VolcanoLoop *loop);
/* Call with each step of the volcano. After the last, the copy takes its place and the loop is over. */
void volcano_loop_step(VolcanoLoop *loop, Volcano *volcano);
Shown volcano_loop_shown(VolcanoLoop *loop, const Volcano *volcano);

/* The volcano: a flow, what feeds it, and its picture. */
#pragma once

#include "volcano/coat.h"
#include "volcano/vents.h"

typedef struct {
    Device *device;
    VolcanoSettings settings;
    Look look;
    double timestep, aspect, detail;

    Flow flow;
    Vents vents;
    Ejecta ejecta;
    Coat coat;
    TileList sprites;
    Image *radiance, *palette;
    Film film;
} Volcano;

/* The most that the long side can be, in short sides. */
double volcano_widest(const VolcanoSettings *settings);
/* Refuses settings that are each in range but do not go together. */
molten_status volcano_check(const VolcanoSettings *settings, double aspect, molten_error *error);
/* Returns NULL without memory. Configure it, then start it. */
Volcano *volcano_create(Device *device, double timestep);
void volcano_destroy(Volcano *volcano);
/* Takes new settings or a new shape, and keeps the lava. `detail` scales the dye's resolution. */
void volcano_configure(Volcano *volcano, const VolcanoSettings *settings, const Look *look, double aspect,
                       double detail);
void volcano_start(Volcano *volcano, double seed, long long warm_up_steps);
void volcano_step(Volcano *volcano);
/* Makes `to`, on the same device, the same in all that its future depends on. */
void volcano_copy(Volcano *to, const Volcano *from);

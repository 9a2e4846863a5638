/* What rides on the flow only to be seen: dye, plates and air. None of it acts back on the flow. */
#pragma once

#include "base/random.h"
#include "film/look.h"
#include "volcano/crust.h"

typedef struct {
    Image *dye, *spare_dye, *streaks;
    Image *air, *spare_air, *haze;
    Crust crust;
    int style, dye_grid;
    double timestep;
    long long steps;
    Random random;
} Coat;

/* Carries over what there is. `detail` scales the dye's resolution. */
void coat_fit(Coat *coat, Device *device, const Flow *flow, const VolcanoSettings *settings, double timestep,
              double detail);
/* Starts afresh from the flow as it stands. */
void coat_start(Coat *coat, Device *device, const Flow *flow, double seed);
/* Between two coats of one size. */
void coat_copy(Coat *to, Device *device, const Coat *from);
void coat_start_dye(Coat *coat, Device *device, const Flow *flow);
/* The dye is by far the dearest part, and soon forgets its past, so a warm-up can do without it. */
void coat_step(Coat *coat, Device *device, const Flow *flow, const VolcanoSettings *settings, const Look *look,
               bool with_dye);

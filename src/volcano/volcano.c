#include "volcano/volcano.h"

#include <stdlib.h>

static const double DYE_WARM_UP = 0.25; /* s: the end of a warm-up, which is all that the dye takes part in */

double volcano_widest(const VolcanoSettings *settings) {
    return fmin(WIDEST_ASPECT, (double)MOLTEN_MAX_SIDE / max_int(settings->grid, settings->dye_grid));
}

molten_status volcano_check(const VolcanoSettings *settings, double aspect, molten_error *error) {
    const double widest = volcano_widest(settings);
    if (aspect == 0 || (aspect <= widest && aspect >= 1 / widest)) return MOLTEN_OK;
    return refuse(error, "volcano.aspect %g with volcano.%s %d needs more than %d cells on the long side", aspect,
                  settings->grid > settings->dye_grid ? "grid" : "dye_grid",
                  max_int(settings->grid, settings->dye_grid), MOLTEN_MAX_SIDE);
}

Volcano *volcano_create(Device *device, double timestep) {
    Volcano *volcano = calloc(1, sizeof *volcano);
    if (!volcano) return NULL;
    volcano->device = device;
    volcano->timestep = timestep;
    return volcano;
}

void volcano_destroy(Volcano *volcano) {
    if (!volcano) return;
    flow_free(&volcano->flow);
    tile_list_free(&volcano->sprites);
    free(volcano);
}

static int columns_for(int short_side, double aspect) { return (int)lround(short_side * fmax(aspect, 1)); }
static int rows_for(int short_side, double aspect) { return columns_for(short_side, 1 / aspect); }

void volcano_configure(Volcano *volcano, const VolcanoSettings *settings, const Look *look, double aspect,
                       double detail) {
    volcano->settings = *settings;
    volcano->look = *look;
    volcano->aspect = aspect;
    volcano->detail = detail;
    volcano->film = look_load(look, volcano->device, &volcano->palette);
    flow_fit(&volcano->flow, volcano->device, columns_for(settings->grid, aspect), rows_for(settings->grid, aspect));
    coat_fit(&volcano->coat, volcano->device, &volcano->flow, settings, volcano->timestep, detail);
}

/* The coat goes between the halves of the flow's step, so that a GPU can work on both at once. */
static void step(Volcano *volcano, bool with_dye) {
    const VolcanoSettings *settings = &volcano->settings;
    vents_step(&volcano->vents, &volcano->flow, &volcano->ejecta, settings, volcano->timestep);
    ejecta_step(&volcano->ejecta, &volcano->flow, volcano->timestep);
    flow_carry(&volcano->flow, volcano->device, settings, volcano->timestep);
    coat_step(&volcano->coat, volcano->device, &volcano->flow, settings, &volcano->look, with_dye);
    flow_project(&volcano->flow, volcano->device, settings);
}

void volcano_step(Volcano *volcano) { step(volcano, true); }

void volcano_start(Volcano *volcano, double seed, long long warm_up_steps) {
    flow_start(&volcano->flow, volcano->device, volcano->settings.initial, kernel_seed(seed));
    vents_start(&volcano->vents, seed);
    ejecta_start(&volcano->ejecta, seed);
    coat_start(&volcano->coat, volcano->device, &volcano->flow, seed);
    const long long with_dye =
        volcano->settings.style == STYLE_ROCK ? llround(DYE_WARM_UP / volcano->timestep) : warm_up_steps;
    for (long long left = warm_up_steps; left > 0; left--) {
        if (left == with_dye) coat_start_dye(&volcano->coat, volcano->device, &volcano->flow);
        step(volcano, left <= with_dye);
    }
}

void volcano_copy(Volcano *to, const Volcano *from) {
    volcano_configure(to, &from->settings, &from->look, from->aspect, from->detail);
    flow_copy(&to->flow, to->device, &from->flow);
    coat_copy(&to->coat, to->device, &from->coat);
    to->vents = from->vents;
    to->ejecta = from->ejecta;
}

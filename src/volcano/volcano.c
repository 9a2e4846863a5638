#include "volcano/volcano.h"

#include <stdlib.h>

#include "volcano/plain_kernels.h"
#include "volcano/view_kernels.h"

static const double DYE_HEAT = 0.4;                         /* the palette's colour that plain dye takes */
static const double MOTION_HEAT = 0.3, MOTION_GLOW = 0.035; /* and that motion adds, at a short side a second */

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
    ejecta_free(&volcano->ejecta);
    free(volcano);
}

static int columns_for(int short_side, double aspect) { return (int)lround(short_side * fmax(aspect, 1)); }
static int rows_for(int short_side, double aspect) { return columns_for(short_side, 1 / aspect); }

static void fit_dye(Volcano *volcano, int width, int height) {
    if (!device_fit(volcano->device, &volcano->spare_dye, F16x4, width, height)) return;
    if (volcano->dye) RUN(volcano->device, regrid_dye, &(NoParams){0}, volcano->dye, volcano->spare_dye);
    swap_images(&volcano->dye, &volcano->spare_dye);
    device_fit(volcano->device, &volcano->spare_dye, F16x4, width, height);
}

void volcano_configure(Volcano *volcano, const VolcanoSettings *settings, const Look *look, double aspect,
                       double detail) {
    volcano->settings = *settings;
    volcano->look = *look;
    volcano->film = look_load(look, volcano->device, &volcano->palette);
    flow_fit(&volcano->flow, volcano->device, columns_for(settings->grid, aspect), rows_for(settings->grid, aspect));
    volcano->settings.dye_grid = (int)ceil(detail * settings->dye_grid);
    fit_dye(volcano, columns_for(volcano->settings.dye_grid, aspect), rows_for(volcano->settings.dye_grid, aspect));
}

static void advect_plain_dye(Volcano *volcano, double kept, Rgb colour) {
    const PlainDyeParams params = {
        colour, (float)(volcano->timestep * volcano->settings.dye_grid / volcano->settings.grid), (float)kept};
    RUN(volcano->device, advect_plain_dye, &params, volcano->flow.velocity, volcano->flow.sources, volcano->dye,
        volcano->spare_dye);
    swap_images(&volcano->dye, &volcano->spare_dye);
}

static Rgb linear_colour(const Volcano *volcano, double heat, double brightness) {
    return lit(palette_colour(&volcano->look.palette, heat), brightness);
}

void volcano_start(Volcano *volcano, double seed) {
    flow_start(&volcano->flow, volcano->device, volcano->settings.initial, kernel_seed(seed));
    vents_start(&volcano->vents, seed);
    ejecta_start(&volcano->ejecta, seed);
    RUN(volcano->device, clear_dye, &(NoParams){0}, volcano->dye);
}

void volcano_step(Volcano *volcano) {
    const VolcanoSettings *settings = &volcano->settings;
    vents_step(&volcano->vents, &volcano->flow, &volcano->ejecta, settings, volcano->timestep);
    ejecta_step(&volcano->ejecta, &volcano->flow, volcano->timestep);
    flow_step(&volcano->flow, volcano->device, settings, volcano->timestep);
    advect_plain_dye(volcano, exp(-settings->dye_dissipation * volcano->timestep), linear_colour(volcano, DYE_HEAT, 1));
}

static void draw_view(Volcano *volcano, Image *picture) {
    const Flow *flow = &volcano->flow;
    const double cells = flow->rows;
    const struct {
        Image *scalar;
        double typical; /* in the solver's units */
    } views[] = {[VIEW_VELOCITY] = {flow->temperature, 0.15 * cells},
                 [VIEW_CURL] = {flow->curl, 5},
                 [VIEW_DIVERGENCE] = {flow->divergence, 0.2},
                 [VIEW_PRESSURE] = {flow->pressure, 0.05 * cells * cells * volcano->timestep},
                 [VIEW_TEMPERATURE] = {flow->temperature, 1}};
    const int view = volcano->settings.view;
    const ViewParams params = {volcano->film, view, (float)(volcano->look.exposure / views[view].typical)};
    RUN(volcano->device, draw_view, &params, flow->velocity, views[view].scalar, views[view].scalar, volcano->palette,
        picture);
}

void volcano_draw(Volcano *volcano, int alpha, Image *picture) {
    volcano->film.alpha = alpha;
    if (volcano->settings.view != VIEW_PICTURE) {
        draw_view(volcano, picture);
        return;
    }
    const Flow *flow = &volcano->flow;
    Image *sprites = ejecta_list(&volcano->ejecta, volcano->device, flow, picture->width, picture->height);
    const PlainParams params = {volcano->film, lit(volcano->film.background, alpha == ALPHA_OPAQUE),
                                linear_colour(volcano, MOTION_HEAT, MOTION_GLOW / flow_short_side(flow))};
    RUN(volcano->device, draw_plain, &params, flow->velocity, flow->temperature, volcano->dye, volcano->palette,
        sprites, picture);
}

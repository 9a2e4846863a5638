#include "volcano/volcano.h"

#include <stdlib.h>

#include "volcano/plain_kernels.h"
#include "volcano/rock_kernels.h"
#include "volcano/view_kernels.h"

static const double MOTION_HEAT = 0.3,
                    MOTION_GLOW = 0.035; /* the palette's colour that motion adds, at a short side/s */
static const double BLOOM_HEAT = 0.42, PLAIN_BLOOM = 1.2;
static const Rgb SMOKE = {0.8F, 0.76F, 0.74F};
static const double SMOKE_SHARE = 0.27;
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
    ejecta_free(&volcano->ejecta);
    free(volcano);
}

static int columns_for(int short_side, double aspect) { return (int)lround(short_side * fmax(aspect, 1)); }
static int rows_for(int short_side, double aspect) { return columns_for(short_side, 1 / aspect); }

void volcano_configure(Volcano *volcano, const VolcanoSettings *settings, const Look *look, double aspect,
                       double detail) {
    volcano->settings = *settings;
    volcano->look = *look;
    volcano->film = look_load(look, volcano->device, &volcano->palette);
    flow_fit(&volcano->flow, volcano->device, columns_for(settings->grid, aspect), rows_for(settings->grid, aspect));
    coat_fit(&volcano->coat, volcano->device, &volcano->flow, settings, volcano->timestep, detail);
}

static Rgb linear_colour(const Volcano *volcano, double heat, double brightness) {
    return lit(palette_colour(&volcano->look.palette, heat), brightness);
}

static void step_all_but_dye(Volcano *volcano) {
    const VolcanoSettings *settings = &volcano->settings;
    vents_step(&volcano->vents, &volcano->flow, &volcano->ejecta, settings, volcano->timestep);
    ejecta_step(&volcano->ejecta, &volcano->flow, volcano->timestep);
    flow_step(&volcano->flow, volcano->device, settings, volcano->timestep);
    coat_step_rest(&volcano->coat, volcano->device, &volcano->flow, settings, &volcano->look);
}

void volcano_step(Volcano *volcano) {
    step_all_but_dye(volcano);
    coat_step_dye(&volcano->coat, volcano->device, &volcano->flow, &volcano->settings, &volcano->look);
}

void volcano_start(Volcano *volcano, double seed, long long warm_up_steps) {
    flow_start(&volcano->flow, volcano->device, volcano->settings.initial, kernel_seed(seed));
    vents_start(&volcano->vents, seed);
    ejecta_start(&volcano->ejecta, seed);
    coat_start(&volcano->coat, volcano->device, &volcano->flow, seed);
    const long long with_dye =
        volcano->settings.style == STYLE_ROCK ? llround(DYE_WARM_UP / volcano->timestep) : warm_up_steps;
    for (long long left = warm_up_steps; left > 0; left--) {
        if (left == with_dye) coat_start_dye(&volcano->coat, volcano->device, &volcano->flow);
        if (left > with_dye) step_all_but_dye(volcano);
        else volcano_step(volcano);
    }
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
    Coat *coat = &volcano->coat;
    if (volcano->settings.style == STYLE_PLAIN) {
        const PlainParams params = {volcano->film, lit(volcano->film.background, alpha == ALPHA_OPAQUE),
                                    linear_colour(volcano, BLOOM_HEAT, PLAIN_BLOOM * volcano->look.bloom),
                                    linear_colour(volcano, MOTION_HEAT, MOTION_GLOW)};
        RUN(volcano->device, draw_plain, &params, flow->summary, coat->dye, coat->air, volcano->palette, sprites,
            picture);
        return;
    }
    Crust *crust = &coat->crust;
    const Plates *plates = &crust->plates;
    crust_survey(crust, volcano->device, plates, picture);
    const Rgb rock = volcano->film.background;
    const RockParams params = {.film = volcano->film,
                               .glow_colour = palette_colour(&volcano->look.palette, BLOOM_HEAT),
                               .smoke_colour = {(float)lerp(rock.r, SMOKE.r, SMOKE_SHARE),
                                                (float)lerp(rock.g, SMOKE.g, SMOKE_SHARE),
                                                (float)lerp(rock.b, SMOKE.b, SMOKE_SHARE)},
                               .across = crust->params.width / crust->params.spacing / (float)picture->width,
                               .down = crust->params.height / crust->params.spacing / (float)picture->height,
                               .spacing = crust->params.spacing,
                               .pixel = 1.2F / (float)min_int(picture->width, picture->height),
                               .cracks = (float)volcano->settings.cracks,
                               .heat_gain = (float)volcano->settings.heat,
                               .square_shift = crust->square_shift};
    RUN(volcano->device, draw_rock, &params, coat->dye, coat->air, crust->candidates.places, crust->candidates.shapes,
        crust->candidates.stresses, crust->tile, volcano->palette, sprites, picture);
}

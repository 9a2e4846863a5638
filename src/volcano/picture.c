#include "volcano/picture.h"

#include "volcano/plain_kernels.h"
#include "volcano/rock_kernels.h"
#include "volcano/view_kernels.h"

/* Places along the palette, and brightnesses. */
static const double MOTION_HEAT = 0.3, MOTION_GLOW = 0.035; /* at a short side a second */
static const double BLOOM_HEAT = 0.42, PLAIN_BLOOM = 1.2;
static const double DYE_HEAT = 0.4;
static const float DYE_CRACK_WIDTH = 0.035F; /* of the mottling's range, in dye of unit brightness */
static const Rgb SMOKE = {0.8F, 0.76F, 0.74F};
static const double SMOKE_SHARE = 0.27;   /* the rest of its colour is the rock's */
static const float CRACK_SOFTNESS = 1.2F; /* pixels */

Shown volcano_shown(const Volcano *volcano) {
    return (Shown){volcano->flow.summary, volcano->coat.dye, volcano->coat.haze, volcano->coat.crust.plates};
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

/* Called just before the kernel that needs them: on a GPU, an upload waits for all that went before. */
static Image *sprites_of(Volcano *volcano, const Shown *shown, const Image *picture) {
    ejecta_fit_sprites(&volcano->sprites, volcano->device, picture);
    ejecta_add_sprites(&volcano->sprites, &volcano->ejecta, &volcano->flow, 1 - shown->arrived);
    if (shown->arriving) ejecta_add_sprites(&volcano->sprites, shown->arriving, &volcano->flow, shown->arrived);
    tile_list_upload(&volcano->sprites, volcano->device);
    return volcano->sprites.image;
}

static void draw_plain(Volcano *volcano, const Shown *shown, Image *picture) {
    const Palette *palette = &volcano->look.palette;
    const RadianceParams light = {.film = volcano->film,
                                  .backdrop = lit(volcano->film.background, volcano->film.alpha == ALPHA_OPAQUE),
                                  .bloom_glow =
                                      lit(palette_colour(palette, BLOOM_HEAT), PLAIN_BLOOM * volcano->look.bloom),
                                  .motion_glow = lit(palette_colour(palette, MOTION_HEAT), MOTION_GLOW)};
    device_fit(volcano->device, &volcano->radiance, F16x4, volcano->flow.columns, volcano->flow.rows);
    RUN(volcano->device, find_radiance, &light, shown->summary, shown->haze, volcano->palette, volcano->radiance);
    const Rgb colour = palette_colour(palette, DYE_HEAT), dye = lit(colour, 1);
    const PlainParams params = {volcano->film, lit(colour, volcano->look.exposure),
                                DYE_CRACK_WIDTH * (dye.r + dye.g + dye.b)};
    RUN(volcano->device, draw_plain, &params, volcano->radiance, shown->dye, volcano->palette,
        sprites_of(volcano, shown, picture), picture);
}

static void draw_rock(Volcano *volcano, const Shown *shown, Image *picture) {
    Crust *crust = &volcano->coat.crust;
    crust_survey(crust, volcano->device, &shown->plates, picture);
    const RockParams params = {.film = volcano->film,
                               .glow_colour = palette_colour(&volcano->look.palette, BLOOM_HEAT),
                               .smoke_colour = rgb_between(volcano->film.background, SMOKE, SMOKE_SHARE),
                               .across = crust->params.width / crust->params.spacing / (float)picture->width,
                               .down = crust->params.height / crust->params.spacing / (float)picture->height,
                               .spacing = crust->params.spacing,
                               .pixel = CRACK_SOFTNESS / (float)min_int(picture->width, picture->height),
                               .cracks = (float)volcano->settings.cracks,
                               .heat_gain = (float)volcano->settings.heat,
                               .square_shift = crust->square_shift};
    RUN(volcano->device, draw_rock, &params, shown->dye, shown->haze, crust->candidates.places,
        crust->candidates.shapes, crust->candidates.stresses, crust->tile, volcano->palette,
        sprites_of(volcano, shown, picture), picture);
}

void volcano_draw(Volcano *volcano, const Shown *shown, int alpha, Image *target) {
    volcano->film.alpha = alpha;
    if (volcano->settings.view != VIEW_PICTURE) {
        draw_view(volcano, target);
        return;
    }
    if (volcano->settings.style == STYLE_PLAIN) draw_plain(volcano, shown, target);
    else draw_rock(volcano, shown, target);
}

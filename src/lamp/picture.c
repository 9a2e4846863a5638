#include "lamp/picture.h"

#include "lamp/silhouette.h"

enum { LIGHT_ROWS = 96 }; /* of the coarse grid, or its columns in an upright picture */

static const TileListShape LUMP_TILES = {
    .tiles_on_short_side = 36, .entries_per_item = LUMP_ENTRIES, .max_items = MAX_LUMPS, .max_placements = 200000};
static const struct { double middle, height, least_width; } FRAME = {0.365, 1.75, 0.72};
static const double LIGHT_HEAT = 0.47; /* the palette's colour that the wax sheds */

Vessel vessel_for(const LampSettings *settings, double aspect) {
    return (Vessel){settings->framing == FRAMING_FILL, 0.5 * aspect};
}

Camera camera_for(const LampSettings *settings, double aspect, int columns, int rows) {
    const bool fill = settings->framing == FRAMING_FILL;
    const double height = fill ? 1 : fmax(FRAME.height, FRAME.least_width / aspect), width = height * aspect;
    return (Camera){(float)(-0.5 * width), (float)(fill ? 1 : FRAME.middle + 0.5 * height), (float)(width / columns),
                    (float)(height / rows)};
}

void lamp_picture_configure(LampPicture *picture, Device *device, const LampSettings *settings, const Look *look) {
    picture->settings = *settings;
    picture->look = *look;
    picture->film = look_load(look, device, &picture->palette);
    device_fit(device, &picture->sources, LIST, LIST_WIDTH, 1);
}

void lamp_picture_free(LampPicture *picture) { tile_list_free(&picture->lumps); }

static void list_lumps(LampPicture *picture, Device *device, Camera camera, double reach, const Image *target) {
    tile_list_fit(&picture->lumps, device, LUMP_TILES, target->width, target->height);
    const double magnified = picture->settings.framing == FRAMING_FILL ? 1 : 1 / LENS_CENTRE;
    for (const Lump *lump = picture->wax.lumps; lump < picture->wax.lumps + picture->wax.lump_count; lump++) {
        const double across = reach * lump->width, up = reach * lump->height, aside = hypot(across, lump->lean * up);
        const ListEntry entries[LUMP_ENTRIES] = {
            {(float)lump->x, (float)lump->y, (float)(1 / across), (float)(1 / up)},
            {(float)lump->lean, (float)lump->depth, (float)lump->glow, (float)lump->strength}};
        const double left = fmin(lump->x - aside, (lump->x - aside) * magnified);
        const double right = fmax(lump->x + aside, (lump->x + aside) * magnified);
        tile_list_add(&picture->lumps, entries, (0.5 * (left + right) - camera.left) / camera.across,
                      (camera.top - lump->y) / camera.down, 0.5 * (right - left) / camera.across, up / camera.down);
    }
    tile_list_upload(&picture->lumps, device);
}

static void cast_light(LampPicture *picture, Device *device, double aspect, Rgb wax_light) {
    ListEntry sources[LIST_WIDTH] = {{0}};
    for (int i = 0; i < picture->wax.head_count; i++) {
        const Lump *head = &picture->wax.heads[i];
        sources[i] = (ListEntry){(float)head->x, (float)head->y, (float)radius_of(head),
                                 (float)(head->glow * head->strength * lerp(2, 0.7, smooth_ramp(-0.2, 0.9, head->y)))};
    }
    device_upload(device, picture->sources, (const float *)sources, 1);
    const double shape = limit(aspect, 1.0 / WIDEST_ASPECT, WIDEST_ASPECT);
    const int columns = (int)(LIGHT_ROWS * fmax(shape, 1)), rows = (int)(LIGHT_ROWS / fmin(shape, 1));
    device_fit(device, &picture->lighting, F32x4, columns, rows);
    device_fit(device, &picture->shafts, F32, columns, rows);
    const LightParams params = {.camera = camera_for(&picture->settings, aspect, columns, rows),
                                .room = lit(picture->film.background, 1),
                                .wax_light = lit(wax_light, 1),
                                .liquid_light = lit(rgb_of(picture->settings.liquid), 1),
                                .exposure = picture->film.exposure,
                                .bloom = picture->film.bloom,
                                .sources = picture->wax.head_count,
                                .fill = picture->settings.framing == FRAMING_FILL};
    RUN(device, cast_light, &params, picture->sources, picture->lighting, picture->shafts);
}

static bool same_colour(Rgb a, Rgb b) { return a.r == b.r && a.g == b.g && a.b == b.b; }

static void bake_room(LampPicture *picture, Device *device, const WaxParams *frame, const Image *target) {
    const RoomParams old = picture->baked, params = {.camera = frame->camera,
                                                     .metal = lit(rgb_of(picture->settings.metal), 1),
                                                     .room = lit(frame->film.background, 1),
                                                     .wax_light = lit(frame->wax_light, 1),
                                                     .exposure = frame->film.exposure,
                                                     .transparent = frame->film.alpha != ALPHA_OPAQUE};
    const bool unchanged = same_colour(old.metal, params.metal) && same_colour(old.room, params.room) &&
                           same_colour(old.wax_light, params.wax_light) && old.exposure == params.exposure &&
                           old.transparent == params.transparent;
    if (!device_fit(device, &picture->room, RGBA8, target->width, target->height) && unchanged) return;
    RUN(device, bake_room, &params, picture->room);
    picture->baked = params;
}

void lamp_picture_draw(LampPicture *picture, Device *device, const Poses *poses, int alpha, Image *target) {
    const LampSettings *settings = &picture->settings;
    const double aspect = (double)target->width / target->height;
    const double reach = wax_reach(settings->field_softness);
    picture->film.alpha = alpha;
    const WaxParams params = {.film = picture->film,
                              .camera = camera_for(settings, aspect, target->width, target->height),
                              .liquid = rgb_of(settings->liquid),
                              .wax_light = palette_colour(&picture->look.palette, LIGHT_HEAT),
                              .surface = (float)(1 - 1 / (reach * reach)),
                              .half_width = (float)(0.5 * aspect)};
    wax_shape(&picture->wax, poses, vessel_for(settings, aspect));
    list_lumps(picture, device, params.camera, reach, target);
    cast_light(picture, device, aspect, params.wax_light);
    if (settings->framing == FRAMING_FILL) {
        RUN(device, draw_fill, &params, picture->lighting, picture->lumps.image, picture->palette, target);
        return;
    }
    bake_room(picture, device, &params, target);
    RUN(device, draw_lamp, &params, picture->room, picture->lighting, picture->shafts, picture->lumps.image,
        picture->palette, target);
}

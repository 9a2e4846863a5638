#include "film/look.h"

Rgb rgb_of(Colour colour) {
    return (Rgb){(float)(colour >> 16) / 255, (float)(colour >> 8 & 0xFF) / 255, (float)(colour & 0xFF) / 255};
}

Rgb rgb_between(Rgb a, Rgb b, double share) {
    return (Rgb){(float)lerp(a.r, b.r, share), (float)lerp(a.g, b.g, share), (float)lerp(a.b, b.b, share)};
}

Rgb lit(Rgb c, double brightness) {
    return (Rgb){(float)(c.r * c.r * brightness), (float)(c.g * c.g * brightness), (float)(c.b * c.b * brightness)};
}

Rgb palette_colour(const Palette *palette, double heat) {
    const double position = limit(heat, 0, 1) * (palette->count - 1);
    const int below = min_int((int)position, palette->count - 2);
    return rgb_between(rgb_of(palette->colours[below]), rgb_of(palette->colours[below + 1]), position - below);
}

Film look_load(const Look *look, Device *device, Image **palette_image) {
    enum { CELLS = MAX_PALETTE_COLOURS + 1 }; /* the hottest colour needs a neighbour to blend with */
    float cells[CELLS][4] = {{0}};
    for (int i = 0; i < CELLS; i++) {
        const Rgb colour = rgb_of(look->palette.colours[min_int(i, look->palette.count - 1)]);
        cells[i][0] = colour.r, cells[i][1] = colour.g, cells[i][2] = colour.b;
    }
    device_fit(device, palette_image, F32x4, CELLS, 1);
    device_upload(device, *palette_image, (const float *)cells, 1);
    return (Film){.background = rgb_of(look->background),
                  .palette_span = (float)(look->palette.count - 1),
                  .exposure = (float)look->exposure,
                  .bloom = (float)look->bloom};
}

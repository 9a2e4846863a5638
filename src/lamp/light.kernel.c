/* Everything soft that follows the wax, worked out on a coarse grid straight from the blobs. */
#include "lamp/lamp_kernels.h"

#include "film/film.h"
#include "lamp/camera.h"

#define BULB_HEIGHT (-0.45f) /* as if it were further down: the pool spreads its light */

/* The light that falls on the wall and on the table, glare, shade in the liquid, and far wax out of focus. */
STRUCT(Gathered) { real wall, table, glare, shade, far; };

INLINE Gathered gathered(Field sources, vec2 p, LightParams params) {
    Gathered sum = MAKE(Gathered, wide(0.0f), wide(0.0f), wide(0.0f), wide(0.0f), wide(0.0f));
    vec2 table = on_table(p);
    real per_rise = rough_inverse(max(p.y - BULB_HEIGHT, 0.1f));
    for (int i = 0; i < params.sources; i++) {
        Entry s = entry(sources, i);
        float area = s.z * s.z, power = area * s.w;
        real near = area * rough_inverse(length2(p.x - s.x, p.y - s.y) * 0.45f + area + 2e-4f);
        sum.glare += s.w * near * near;
        float spread = params.fill == 0 ? 1.0f : 0.25f;
        real beside = (p.x * mix(1.0f, (s.y - BULB_HEIGHT) * per_rise, spread) - s.x) * (1.0f / (s.z + 0.01f));
        real above = (p.y - s.y) * (1.0f / (s.z + 0.01f));
        sum.shade += square(max(1.0f - 0.5f * beside * beside, 0.0f)) * saturate(above) *
                     rough_inverse(1.0f + 0.03f * above * above);
        if (params.fill == 0) {
            /* The bottle is a lens, and throws each blob wide across the wall. */
            sum.wall +=
                power * square(rough_inverse(0.16f + length2(0.62f * (p.x + 6.0f * s.x), p.y - 1.5f * s.y + 0.1f)));
            sum.table +=
                power * square(rough_inverse(0.5f + 0.7f * s.y + length2(table.x - 4.0f * s.x, 0.8f * table.y)));
        } else {
            real off2 = length2(p.x + 0.9f * s.x, p.y - 1.0f + s.y) * (0.3f / (area + 1e-4f));
            sum.far += s.w * cube(max(1.0f - off2, 0.0f));
        }
    }
    return sum;
}

INLINE vec3 room_light(Gathered wax, vec2 p, LightParams params) {
    vec2 table = on_table(p);
    real lying = ease(HORIZON + 0.05f, HORIZON - 0.05f, p.y);
    real from_liquid = mix(square(rough_inverse(1.0f + 1.7f * length2(0.8f * p.x, p.y - 0.5f))),
                           0.8f * square(rough_inverse(1.0f + 0.6f * length2(table.x, table.y))), lying);
    real from_wax =
        mix(0.16f * wax.wall + 0.05f * square(rough_inverse(1.0f + 2.6f * length2(0.8f * p.x, p.y - 0.1f))),
            2.6f * wax.table + 0.7f * square(rough_inverse(1.0f + 1.3f * length2(table.x, 0.8f * table.y))), lying);
    real vignette = rough_inverse(1.0f + 0.45f * length2(0.8f * p.x, p.y - 0.3f));
    vec3 light = scale(rgb(params.room), vignette * vignette * (1.0f + 1.5f * lying));
    light = add_scaled(add_scaled(light, rgb(params.liquid_light), 0.05f * from_liquid),
                       blend(rgb(params.wax_light), vec3(0.8f, 0.6f, 0.35f), 0.22f * lying), from_wax);
    light = scale(light, wide(params.exposure));
    return vec3(rough_sqrt(light.x), rough_sqrt(light.y), rough_sqrt(light.z));
}

/* `lighting` is the light on the room as displayed, or in a filled picture the liquid's beam and the far wax; and
 * then the bloom. `shafts` is the share of the bulb's light that gets past the wax below. */
KERNEL(cast_light, LightParams, IN(LIST, sources), OUT(F32x4, lighting), OUT(F32, shafts)) {
    vec2 p = seen_at(params.camera, centre());
    Gathered wax = gathered(sources, p, params);
    real unshaded = 0.35f + 0.65f * rough_inverse(1.0f + 0.9f * wax.shade), glare = 0.17f * params.bloom * wax.glare;
    real bloom = max(0.5f * glare * rough_inverse(0.45f + glare) - 0.012f, 0.0f); /* it ends, so that clear is clear */
    put(shafts, unshaded);
    if (params.fill == 0) {
        vec3 light = room_light(wax, p, params);
        put(lighting, vec4(light.x, light.y, light.z, bloom));
    } else {
        real side = p.x * (1.0f / params.camera.left), fading = rough_inverse(1.0f + 2.2f * max(p.y, 0.0f));
        real beam = fading * (0.4f + 0.7f * unshaded) * (1.0f - 0.35f * side * side);
        put(lighting, vec4(beam, 0.16f * wax.far * rough_inverse(1.0f + 0.6f * wax.far), 0.0f, bloom));
    }
}

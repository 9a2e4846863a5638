/* All of the lamp's picture that stands still, drawn once: the wall, the table, the metal and the glass's reflections.
 */
#include "lamp/lamp_kernels.h"

#include "film/film.h"
#include "lamp/camera.h"
#include "lanes/noise.h"

#define COLLAR_RADIUS 0.243f
#define FOOT_RADIUS 0.272f
#define COLLAR_BOTTOM (-0.05f)
#define FOOT_TOP (-0.305f)
#define SLOTS 36.0f
#define SLOT_MIDDLE (-0.178f)
#define SLOT_HALF_LENGTH 0.066f

/* 0 along a band, and rising to 1 at its ends as a quarter circle of this radius does. */
INLINE real rounding(real height, float bottom, float top, float radius) {
    real t = saturate((abs(height - 0.5f * (top + bottom)) - (0.5f * (top - bottom) - radius)) * (1.0f / radius));
    return 1.0f - sqrt(1.0f - 0.96f * t * t);
}

/* The outline of the whole lamp: a rounded foot, a slotted drum, a collar, the glass, a ring and a dome. */
INLINE real radius_at(real height) {
    real foot = FOOT_RADIUS - 0.014f * rounding(height, TABLE - 0.004f, FOOT_TOP, 0.014f);
    real along = (height - FOOT_TOP) * (1.0f / (COLLAR_BOTTOM - FOOT_TOP));
    real drum = 0.252f + along * (-0.002f - 0.022f * along);
    real collar = COLLAR_RADIUS - 0.009f * rounding(height, COLLAR_BOTTOM, 0.0f, 0.009f);
    real ring = GLASS_RADIUS(1.0f) + 0.008f - 0.007f * rounding(height, 1.0f, 1.028f, 0.007f);
    real up = saturate((height - 1.028f) * (1.0f / (CAP_TOP - 1.028f)));
    real dome = (GLASS_RADIUS(1.028f) + 0.004f) * sqrt(1.0f - up * up) * (1.0f - 0.22f * up);
    real base = choose(height < FOOT_TOP, foot, choose(height < COLLAR_BOTTOM, drum, collar));
    return choose(height < 0.0f, base,
                  choose(height < 1.0f, GLASS_RADIUS(height), choose(height < 1.028f, ring, dome)));
}

/* The photographer's lights, as a mirror facing `r` sees them: a tall window on the left, and a strip behind. */
INLINE vec3 studio(vec3 r, real blur) {
    real per_run = 1.0f / sqrt(length2(r.x, r.z) + 1e-6f), x = r.x * per_run, z = r.z * per_run;
    real key = eased(saturate((0.2f - abs(0.1f * x + 0.995f * z)) / blur + 0.5f)) * rise(-0.2f, -0.6f, x);
    real rim = eased(saturate((0.13f - abs(0.62f * x + 0.785f * z)) / blur + 0.5f)) * rise(0.2f, 0.6f, x);
    real tall = ease(-0.75f, -0.1f, r.y) * ease(1.0f, 0.8f, r.y);
    return scale(add_scaled(scale(vec3(1.0f, 0.97f, 0.95f), key * max(0.7f - 2.2f * (z - 0.1f), 0.1f)),
                            vec3(0.4f, 0.52f, 0.85f), rim),
                 tall);
}

/* The bulb, seen through slots in the drum: their light, and the metal that is left. */
INLINE vec2 slots(real u, real height, real facing, float pixel) {
    real turn = u * (0.15915f + u * u * (0.012f + 0.062f * u * u));
    real across = abs(fract(turn * SLOTS) - 0.5f) * (1.5f / SLOTS), along = abs(height - SLOT_MIDDLE);
    real off = sqrt(length2(across, max(along - SLOT_HALF_LENGTH, 0.0f)));
    real open = saturate((0.0058f - off) * max(facing, 0.1f) * (1.0f / pixel) + 0.5f) * rise(0.15f, 0.4f, facing);
    real through =
        cube(facing) * (0.1f + 1.6f * bell((height - SLOT_MIDDLE - 0.035f) * 13.0f) * square(square(facing)));
    return vec2(through * (open * (1.0f + 1.5f * bell(off * 260.0f)) + 0.035f * bell(off * 75.0f)), 1.0f - open);
}

INLINE vec3 metal(vec3 r, real u, real height, real facing, RoomParams params) {
    float pixel = params.camera.across;
    /* Turning marks too fine for the picture fade out, rather than alias. */
    real brushed = 1.0f + 0.1f * noise(u * 1.5f, height * 170.0f, 3) * rise(0.007f, 0.002f, wide(pixel)) +
                   0.25f * noise(u * 3.0f, height * 520.0f, 4) * rise(0.003f, 0.0008f, wide(pixel));
    vec3 around = add_scaled(scale(studio(r, wide(0.22f)), wide(3.2f)), studio(r, wide(1.3f)), 0.2f * brushed);
    around = add_scaled(around, vec3(0.004f, 0.0036f, 0.003f),
                        1.0f + 40.0f * bell(4.5f * (r.x - 0.8f)) * saturate(1.6f * r.z));
    around =
        add_scaled(around, rgb(params.room), 0.08f + 1.1f * bell(2.2f * (r.x + 0.55f)) + 0.7f * rise(0.0f, -0.8f, r.z));
    real off_table = bell(1.3f * (r.y + 0.55f)) * (0.015f + 0.16f * square(r.x));
    real off_glass = ease(0.1f, 0.9f, r.y) * rise(-0.1f, 0.0f, height) * rise(0.5f, 0.4f, height);
    around = add_scaled(around, rgb(params.wax_light),
                        choose(height < 0.5f, off_table, 0.5f * off_table) + 0.9f * off_glass);
    real seam =
        min(min(abs(height - FOOT_TOP), abs(height - COLLAR_BOTTOM)), min(abs(height - 1.028f), height - TABLE));
    real open_air = 1.0f - 0.9f * bell(seam * 210.0f) - 0.1f * bell(seam * 40.0f);
    vec3 tint = blend(rgb(params.metal), vec3(1.0f, 1.0f, 1.0f), 0.6f * square(square(1.0f - facing)));
    vec2 slot = slots(u, height, facing, pixel);
    vec3 bulb = add_scaled(scale(rgb(params.wax_light), 2.2f * slot.x), vec3(0.1f, 0.07f, 0.03f), square(slot.x));
    return add_scaled(bulb, multiply(around, tint), brushed * open_air * slot.y);
}

/* Each light shows twice in glass: on the near wall, and fainter on the inside of the far one. */
INLINE vec3 glass(vec3 r, real u, real height, real facing) {
    real fresnel = 0.045f + 0.9f * square(square(1.0f - facing)) * (1.0f - facing);
    real length_of_light = ease(0.03f, 0.3f, height) * ease(0.99f, 0.72f, height);
    real bar = 1.0f - 0.75f * bell((height - 0.6f - 0.05f * u) * 110.0f) * rise(0.0f, -0.1f, u);
    vec3 near = scale(studio(r, wide(0.13f)), (0.5f + 3.2f * square(bell(4.0f * (height - 0.55f)))) * fresnel * bar);
    return scale(add_scaled(near, studio(vec3(-r.x * 1.9f, r.y, r.z), wide(0.25f)), wide(0.002f)), length_of_light);
}

/* The lamp at `p`, as displayed, and how much of the pixel it covers. */
INLINE vec4 lamp_at(vec2 p, RoomParams params) {
    real height = p.y;
    for (int i = 0; i < 2; i++) height = height_at(p.y, bulge(radius_at(clamp(height, TABLE, CAP_TOP)), p.x));
    float step_up = 4e-4f, pixel = params.camera.across;
    real radius = radius_at(height), u = clamp(p.x / (radius + 1e-5f), -1.0f, 1.0f);
    real slope = clamp((radius_at(height + step_up) - radius_at(height - step_up)) * (0.5f / step_up), -5.0f, 5.0f);
    vec3 n = unit(vec3(u, -slope, sqrt(1.0f - u * u)));
    vec3 eye = unit(vec3(0.0f, (EYE_HEIGHT - height) * (1.0f / EYE_DISTANCE), 1.0f));
    real facing = saturate(dot(n, eye));
    vec3 r = subtract(scale(n, 2.0f * facing), eye);
    vec3 light = blend(metal(r, u, height, facing, params), glass(r, u, height, facing),
                       covered(0.5f - abs(height - 0.5f), 0.5f * pixel));
    light = scale(light, wide(params.exposure));
    real cover =
        covered(radius - abs(p.x), 0.7f * pixel) * covered(min(height - TABLE, CAP_TOP - height), 0.5f * pixel);
    return vec4(tone_mapped(light.x) * cover, tone_mapped(light.y) * cover, tone_mapped(light.z) * cover, cover);
}

/* The mean of four samples, `spread` apart. */
INLINE vec4 lamp_around(vec2 p, vec2 spread, RoomParams params) {
    vec4 sum = vec4(0.0f, 0.0f, 0.0f, 0.0f);
    if (!any_lane(both(abs(p.x) < FOOT_RADIUS + spread.x + params.camera.across, abs(p.y - 0.4f) < 0.85f))) return sum;
    for (int i = 0; i < 4; i++) {
        float across = to_float(i) * 0.25f - 0.375f, up = to_float((0x2031 >> (4 * i)) & 3) * 0.25f - 0.375f;
        vec4 one = lamp_at(vec2(p.x + across * spread.x, p.y + up * spread.y), params);
        sum = vec4(sum.x + 0.25f * one.x, sum.y + 0.25f * one.y, sum.z + 0.25f * one.z, sum.w + 0.25f * one.w);
    }
    return sum;
}

/* Walnut boards. The camera is focused on the lamp, so the grain melts away behind it. */
INLINE vec3 wood(vec2 t, float pixel) {
    real board = floor(t.y * 1.15f + 0.32f), along = t.x + 17.0f * board;
    real rings = 9.0f * t.y + 2.2f * noise(0.55f * along, 2.4f * t.y, 7) + 0.25f * noise(3.0f * along, 8.0f * t.y, 8);
    real sharp = bell(0.9f * (t.y - 0.3f)) * rise(0.02f, 0.002f, wide(pixel));
    real grain = 0.11f * noise(0.2f * along, rings, 9) +
                 sharp * (0.1f * noise(0.8f * along, 4.1f * rings, 10) + 0.09f * noise(11.0f * along, 75.0f * t.y, 11));
    real joint = 1.0f - 0.5f * sharp * bell((0.5f - abs(fract(t.y * 1.15f + 0.32f) - 0.5f)) * 70.0f);
    return scale(vec3(0.56f + grain, 0.5f + 1.05f * grain, 0.42f + 0.9f * grain), joint);
}

/* The drum's shadow, and the fan of light from its slots. */
INLINE real around_the_foot(vec2 t) {
    real distance = sqrt(length2(t.x, t.y)), out_from_foot = max(distance - FOOT_RADIUS, 0.0f);
    real sine_of_bearing = min(abs(t.x), abs(t.y)) / (distance + 1e-6f);
    real turn = sine_of_bearing * (0.1575f + 0.0385f * square(sine_of_bearing));
    real fan = (0.5f - 0.5f * cosine(turn * SLOTS)) * ease(0.03f, 0.14f, out_from_foot) * bell(2.6f * out_from_foot);
    return (1.0f - 0.62f * bell(9.0f * out_from_foot)) * (1.0f - 0.35f * bell(2.4f * out_from_foot)) *
           (1.0f + 0.5f * fan);
}

/* What the wall and the table do to the light on them. */
INLINE vec3 surfaces(vec2 p, RoomParams params) {
    real plaster = 0.9f + 0.022f * noise(3.1f * p.x, 3.1f * p.y, 1) + 0.012f * noise(13.0f * p.x, 13.0f * p.y, 2);
    vec3 wall = scale(vec3(1.0f, 1.0f, 1.0f), plaster * (1.0f - 0.3f * bell(7.0f * (p.y - HORIZON))));
    real lying = ease(HORIZON + 0.012f, HORIZON - 0.012f, p.y);
    if (!any_lane(lying > 0.0f)) return wall;
    vec2 t = on_table(p);
    return blend(wall, scale(wood(t, params.camera.across), around_the_foot(t)), lying);
}

KERNEL(bake_room, RoomParams, OUT(RGBA8, room)) {
    vec2 p = seen_at(params.camera, centre());
    vec4 lamp = lamp_around(p, vec2(params.camera.across, params.camera.down), params);
    if (params.transparent != 0) {
        put(room, lamp);
        return;
    }
    vec3 colour = surfaces(p, params);
    /* The varnish mirrors the base about the line where it stands, less sharply further from it. */
    real foot = TABLE - (EYE_HEIGHT - TABLE) * bulge(wide(FOOT_RADIUS), p.x) * (1.0f / EYE_DISTANCE),
         below = foot - p.y;
    if (any_lane(both(below > 0.0f, abs(p.x) < 2.0f * FOOT_RADIUS))) {
        real blur = 0.004f + 0.12f * clamp(below, 0.0f, 0.2f), gloss = choose(below > 0.0f, bell(4.0f * below), 0.0f);
        vec4 mirrored_lamp = lamp_around(vec2(p.x, foot + below), vec2(blur, blur), params);
        colour = add_scaled(scale(colour, 1.0f - 0.3f * gloss * mirrored_lamp.w), xyz(mirrored_lamp), 0.55f * gloss);
    }
    real clear = 1.0f - lamp.w, grain = (hash(centre().x, centre().y, 5) - 0.5f) * (1.0f / 255.0f);
    real room_share = colour.y * clear / (colour.y * clear + lamp.y + 1e-6f);
    put(room, vec4(colour.x * clear + lamp.x + grain, colour.y * clear + lamp.y + grain,
                   colour.z * clear + lamp.z + grain, room_share));
}

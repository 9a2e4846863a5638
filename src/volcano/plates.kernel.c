#include "volcano/crust_kernels.h"

#include "lanes/noise.h"

#define SIZE_SPREAD 0.5f  /* spacings^2 */
#define FIRST_SHARE 0.72f /* of the plates that exist at the start; the rest wait for a gap */
#define CROWDED 0.42f     /* spacings */
#define ROOMY 0.92f
#define GROWTH 0.22f       /* lives/s, and far faster out of sight under the melt */
#define STRESS_MEMORY 1.6f /* s */
#define FAR 1000.0f        /* short sides^2 */
#define ABSENT (-FAR)

/* A plate that is growing or foundering counts as further off, so its share swells from nothing and shrinks to it. */
INLINE real reach_of(real size, real life, float spacing) {
    real grown = abs(life);
    return choose(grown > 0.0f, spacing * spacing * (SIZE_SPREAD * size - 0.7f * (1.0f - grown) / (grown + 0.04f)),
                  ABSENT);
}

INLINE vec4 new_place(vec2 position, real index, int seed) {
    real turn = hash(index, wide(1.0f), seed);
    return vec4(position.x, position.y, cosine(turn), sine(turn));
}

INLINE vec4 new_shape(real index, real life, PlateParams params) {
    vec2 rock = hash2(index, wide(2.0f), params.seed);
    return vec4(reach_of(rock.x, life, params.spacing), rock.x, rock.y, hash(index, wide(3.0f), params.seed));
}

/* Roberts's sequence spreads any number of them evenly, so it does no harm to drop the last ones. */
KERNEL(scatter_plates, PlateParams, OUT(F32x4, places), OUT(F32x4, shapes), OUT(F32x4, stresses)) {
    real index = floor(centre().x), life = choose(index < FIRST_SHARE * to_float(params.count), 1.0f, 0.0f);
    vec2 jitter = hash2(index, wide(0.0f), params.seed);
    real x = fract(0.7548777f * index + 0.5f * jitter.x * params.spacing / params.width);
    real y = fract(0.5698403f * index + 0.5f * jitter.y * params.spacing / params.height);
    put(places, new_place(vec2(x, y), index, params.seed));
    put(shapes, new_shape(index, life, params));
    put(stresses, vec4(0.0f, 0.0f, life, 0.0f));
}

/* `nearest` is the squared distance to the nearest plate that is not foundering, and to the nearest senior one. */
INLINE vec2 with_plate(vec2 nearest, int i, Field places, Field stresses, vec2 position, real index,
                       PlateParams params) {
    Entry other = texel(places, i, 0);
    real off2 = length2((position.x - other.x) * params.width, (position.y - other.y) * params.height);
    real any = min(nearest.x, off2 + (texel(stresses, i, 0).z > 0.0f ? 0.0f : FAR));
    return vec2(any, choose(index > to_float(i), any, nearest.y));
}

/* The same among all plates, in spacings. */
INLINE vec2 nearest_plates(Field places, Field stresses, vec2 position, real index, PlateParams params) {
    vec2 nearest = vec2(FAR, FAR);
    for (int i = 0; i < params.count; i += 4) {
        nearest = with_plate(nearest, i, places, stresses, position, index, params);
        nearest = with_plate(nearest, i + 1, places, stresses, position, index, params);
        nearest = with_plate(nearest, i + 2, places, stresses, position, index, params);
        nearest = with_plate(nearest, i + 3, places, stresses, position, index, params);
    }
    float per_spacing2 = 1.0f / (params.spacing * params.spacing);
    return vec2(nearest.x * per_spacing2, nearest.y * per_spacing2);
}

/* The flow under a plate, as a rigid body feels it. */
STRUCT(Drift) { real x, y, spin, pull, shear; };

INLINE Drift drift_at(Field summary, vec2 p, PlateParams params) {
    float arm = 0.35f * params.spacing * params.cells;
    vec4 left = sample_at(summary, vec2(p.x - arm, p.y)), right = sample_at(summary, vec2(p.x + arm, p.y));
    vec4 above = sample_at(summary, vec2(p.x, p.y - arm)), below = sample_at(summary, vec2(p.x, p.y + arm));
    float slope = 0.25f * params.cells / arm;
    return MAKE(Drift, 0.25f * (left.x + right.x + above.x + below.x), 0.25f * (left.y + right.y + above.y + below.y),
                slope * (right.y - left.y - below.x + above.x), slope * (right.x - left.x - below.y + above.y),
                slope * (right.y - left.y + below.x - above.x));
}

KERNEL(move_plates, PlateParams, IN(F16x4, summary), IN(F32x4, old_places), IN(F32x4, old_shapes),
       IN(F32x4, old_stresses), OUT(F32x4, places), OUT(F32x4, shapes), OUT(F32x4, stresses)) {
    vec4 place = at(old_places, 0, 0), shape = at(old_shapes, 0, 0), stress = at(old_stresses, 0, 0);
    real index = floor(centre().x), life = stress.z;
    /* One that is absent tries a new place each step, until it finds a gap. */
    mask absent = life == 0.0f;
    vec4 trial_place = new_place(hash2(index, wide(0.0f), params.seed), index, params.seed);
    place = choose_channels(absent, trial_place, place);
    shape = choose_channels(absent, new_shape(index, life, params), shape);

    vec2 room = vec2(0.0f, 0.0f);
    if (any_lane(index < to_float(params.count)))
        room = nearest_plates(old_places, old_stresses, vec2(place.x, place.y), index, params);
    vec2 p = vec2(place.x * to_float(width_of(summary)), place.y * to_float(height_of(summary)));
    real growth = GROWTH * params.timestep * (1.0f + 12.0f * ease(0.35f, 0.6f, sample_at(summary, p).z));
    life = choose(both(life > 0.0f, room.y < CROWDED * CROWDED), -life, life);
    life = min(life + growth, choose(either(life > 0.0f, both(absent, room.x > ROOMY * ROOMY)), 1.0f, 0.0f));
    life = choose(index < to_float(params.count), life, 0.0f);

    Drift drift = drift_at(summary, p, params);
    real turn = drift.spin * params.timestep, c = place.z - turn * place.w, s = place.w + turn * place.z;
    real per_length = 1.0f / sqrt(length2(c, s)), twice_c = place.z * place.z - place.w * place.w,
         twice_s = 2.0f * place.z * place.w;
    float recent = params.timestep / (params.timestep + STRESS_MEMORY);
    put(places, vec4(saturate(place.x + drift.x * (params.timestep / params.width)),
                     saturate(place.y + drift.y * (params.timestep / params.height)), c * per_length, s * per_length));
    put(shapes, vec4(reach_of(shape.y, life, params.spacing), shape.y, shape.z, shape.w));
    put(stresses, vec4(mix(stress.x, drift.pull * twice_c + drift.shear * twice_s, recent),
                       mix(stress.y, drift.shear * twice_c - drift.pull * twice_s, recent), life, 0.0f));
}

/* Two sets of plates as one, with `share` of the crust handed over from the old to the new, a region at a time. */
KERNEL(hand_over_plates, HandOverParams, IN(F32x4, old_places), IN(F32x4, old_shapes), IN(F32x4, old_stresses),
       IN(F32x4, new_places), IN(F32x4, new_shapes), IN(F32x4, new_stresses), OUT(F32x4, places), OUT(F32x4, shapes),
       OUT(F32x4, stresses)) {
    mask old = centre().x < to_float(params.old_count);
    vec2 later = vec2(centre().x - to_float(params.old_count), 0.5f);
    vec4 place = choose_channels(old, sample_at(old_places, centre()), sample_at(new_places, later));
    vec4 shape = choose_channels(old, sample_at(old_shapes, centre()), sample_at(new_shapes, later));
    vec4 stress = choose_channels(old, sample_at(old_stresses, centre()), sample_at(new_stresses, later));
    real handed = 1.5f * params.share - 0.5f * rise(-0.7f, 0.7f, noise(3.0f * place.x, 2.0f * place.y, 0));
    put(places, place);
    put(shapes, vec4(reach_of(shape.y, stress.z * saturate(2.0f * choose(old, 1.0f - handed, handed)), params.spacing),
                     shape.y, shape.z, shape.w));
    put(stresses, stress);
}

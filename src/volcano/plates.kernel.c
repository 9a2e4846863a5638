#include "volcano/crust_kernels.h"

#include "lanes/noise.h"

#define SIZE_SPREAD 0.5f  /* spacings^2 */
#define FIRST_SHARE 0.72f /* of the plates that exist at the start; the rest wait for a gap */
#define CROWDED 0.42f     /* spacings */
#define ROOMY 0.92f
#define GROWTH 0.22f       /* lives/s, and far faster out of sight under the melt */
#define STRESS_MEMORY 1.6f /* s */
#define ABSENT (-1000.0f)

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

/* The squared distance, in spacings, to the nearest plate that is not foundering, and to the nearest senior one. */
INLINE vec2 nearest_plates(Field places, Field stresses, vec2 position, real index, PlateParams params) {
    real any = wide(1e3f), senior = wide(1e3f);
    for (int i = 0; i < params.count; i++) {
        Entry other = texel(places, i, 0);
        real off2 = length2((position.x - other.x) * params.width, (position.y - other.y) * params.height) +
                    (texel(stresses, i, 0).z > 0.0f ? 0.0f : 1e3f);
        any = min(any, off2);
        senior = choose(index > to_float(i), any, senior);
    }
    float per_spacing2 = 1.0f / (params.spacing * params.spacing);
    return vec2(any * per_spacing2, senior * per_spacing2);
}

/* The flow under a plate, as a rigid body feels it. */
STRUCT(Drift) { real x, y, spin, pull, shear; };

INLINE Drift drift_at(Field velocity, vec2 p, PlateParams params) {
    float arm = 0.35f * params.spacing * params.cells;
    vec4 left = sample_at(velocity, vec2(p.x - arm, p.y)), right = sample_at(velocity, vec2(p.x + arm, p.y));
    vec4 above = sample_at(velocity, vec2(p.x, p.y - arm)), below = sample_at(velocity, vec2(p.x, p.y + arm));
    float mean = 0.25f / params.cells, slope = 0.25f / arm;
    return MAKE(Drift, mean * (left.x + right.x + above.x + below.x), mean * (left.y + right.y + above.y + below.y),
                slope * (right.y - left.y - below.x + above.x), slope * (right.x - left.x - below.y + above.y),
                slope * (right.y - left.y + below.x - above.x));
}

KERNEL(move_plates, PlateParams, IN(F32x2, velocity), IN(F32, temperature), IN(F32x4, old_places),
       IN(F32x4, old_shapes), IN(F32x4, old_stresses), OUT(F32x4, places), OUT(F32x4, shapes), OUT(F32x4, stresses)) {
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
    vec2 p = vec2(place.x * to_float(width_of(velocity)), place.y * to_float(height_of(velocity)));
    real growth = GROWTH * params.timestep * (1.0f + 12.0f * ease(0.35f, 0.6f, sample_at(temperature, p).x));
    life = choose(both(life > 0.0f, room.y < CROWDED * CROWDED), -life, life);
    life = min(life + growth, choose(either(life > 0.0f, both(absent, room.x > ROOMY * ROOMY)), 1.0f, 0.0f));
    life = choose(index < to_float(params.count), life, 0.0f);

    Drift drift = drift_at(velocity, p, params);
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

/* ---- Which plates can matter in each square of the picture ---- */

/* A key sorts by distance, and holds the plate's index in its low digits. Floats count exactly this far. */
#define KEY_INDICES 1024.0f
#define KEY_STEPS 512.0f /* to a spacing squared */
#define LAST_STEP 16000.0f

/* Sorts `key` into four that are in order. The one that is pushed out comes back in `rest`. */
STRUCT(Sorted) {
    vec4 keys;
    real rest;
};

INLINE Sorted with_key(vec4 keys, real key) {
    real a = max(keys.x, key), b = max(keys.y, a), c = max(keys.z, b);
    return MAKE(Sorted, vec4(min(keys.x, key), min(keys.y, a), min(keys.z, b), min(keys.w, c)), max(keys.w, c));
}

INLINE real index_of(real key) { return key - KEY_INDICES * floor(key * (1.0f / KEY_INDICES)); }

INLINE vec4 plate_of(Field image, real key) { return cell_at(image, vec2(index_of(key), 0.0f)); }

KERNEL(survey_plates, SurveyParams, IN(F32x4, places), IN(F32x4, shapes), OUT(F32x4, nearer), OUT(F32x4, further)) {
    float none = LAST_STEP * KEY_INDICES, steps = KEY_STEPS / (params.spacing * params.spacing);
    vec4 first = vec4(none, none, none, none), second = first;
    real x = centre().x * params.across, y = centre().y * params.down;
    for (int i = 0; i < params.count; i++) {
        Entry place = texel(places, i, 0);
        real off2 = length2(x - place.x * params.width, y - place.y * params.height) - texel(shapes, i, 0).x;
        Sorted sorted = with_key(first, floor(off2 * steps + KEY_STEPS) * KEY_INDICES + to_float(i));
        first = sorted.keys;
        second = with_key(second, sorted.rest).keys;
    }
    put(nearer, first);
    put(further, second);
}

/* `count` if this plate may come within EDGE_REACH of being the nearest anywhere in the square, else `fewer`. */
INLINE real counting(real fewer, float count, real key, real first_key, vec4 first, Field places, SurveyParams params) {
    vec4 other = plate_of(places, key);
    real gain = abs(other.x - first.x) * (params.width * params.across) +
                abs(other.y - first.y) * (params.height * params.down);
    real behind = (key - first_key - KEY_INDICES * 2.0f) * (1.0f / (KEY_INDICES * KEY_STEPS));
    mask matters = behind < gain / (params.spacing * params.spacing) + JAG_REACH + EDGE_REACH;
    return choose(both(matters, key < LAST_STEP * KEY_INDICES), count, fewer);
}

INLINE real fourth_of(vec4 keys, real which) {
    return choose(which < 2.0f, choose(which < 1.0f, keys.x, keys.y), choose(which < 3.0f, keys.z, keys.w));
}

KERNEL(copy_candidates, SurveyParams, IN(F32x4, nearer), IN(F32x4, further), IN(F32x4, places), IN(F32x4, shapes),
       IN(F32x4, stresses), OUT(F32x4, near_places), OUT(F32x4, near_shapes), OUT(F32x4, near_stresses)) {
    real square_x = floor(centre().x / to_float(PLATE_CANDIDATES)),
         slot = floor(centre().x) - to_float(PLATE_CANDIDATES) * square_x;
    vec4 a = sample_at(nearer, vec2(square_x + 0.5f, centre().y)),
         b = sample_at(further, vec2(square_x + 0.5f, centre().y));
    vec4 first = plate_of(places, a.x);
    real count = wide(1.0f);
    for (int i = 1; i < PLATE_CANDIDATES; i++)
        count = counting(count, to_float(i + 1),
                         i < 4 ? fourth_of(a, wide(to_float(i))) : fourth_of(b, wide(to_float(i - 4))), a.x, first,
                         places, params);

    real key = choose(slot < 4.0f, fourth_of(a, slot), fourth_of(b, slot - 4.0f));
    vec4 place = plate_of(places, key), shape = plate_of(shapes, key), stress = plate_of(stresses, key);
    float per_spacing = 1.0f / params.spacing;
    put(near_places,
        vec4(place.x * (params.width * per_spacing), place.y * (params.height * per_spacing), place.z, place.w));
    put(near_shapes, vec4(1.0f - shape.x * (per_spacing * per_spacing), shape.y, shape.z, shape.w));
    put(near_stresses, vec4(stress.x, 2.0f * stress.y, count, 0.0f));
}

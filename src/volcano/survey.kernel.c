/* Which plates can matter in each square of the picture. */
#include "volcano/crust_kernels.h"

#include "lanes/lanes.h"

/* A key sorts by distance, and holds the plate's index in its low digits. Floats count exactly this far. */
#define KEY_INDICES 1024.0f
#define KEY_STEPS 512.0f /* to a spacing squared */
#define NO_KEY (16000.0f * KEY_INDICES)
#define KEY_ROUNDING (2.0f * KEY_INDICES) /* the most that the difference of two can be off by */
#define LEAST_HANDICAP 1e-3f

/* Keys in order. */
STRUCT(Ranking) { vec4 nearer, further; };

INLINE Ranking no_ranking(real none) {
    return MAKE(Ranking, vec4(none, none, none, none), vec4(none, none, none, none));
}

INLINE vec4 four_with(vec4 keys, real key) {
    return vec4(min(keys.x, key), min(keys.y, max(keys.x, key)), min(keys.z, max(keys.y, key)),
                min(keys.w, max(keys.z, key)));
}

INLINE Ranking ranked(Ranking ranking, real key) {
    return MAKE(Ranking, four_with(ranking.nearer, key), four_with(ranking.further, max(ranking.nearer.w, key)));
}

INLINE real key_of(int i, Field places, Field shapes, Cell cell, SurveyParams params) {
    Entry place = texel(places, i, 0);
    real off2 = length2(centre().x * params.across - place.x * params.width,
                        centre().y * params.down - place.y * params.height);
    float steps = KEY_STEPS / (params.spacing * params.spacing);
    return floor((off2 - texel(shapes, i, 0).x) * steps + KEY_STEPS) * KEY_INDICES + to_float(i);
}

INLINE vec4 plate_of(Field image, real key) {
    return cell_at(image, vec2(key - KEY_INDICES * floor(key * (1.0f / KEY_INDICES)), 0.0f));
}

/* The least that one plate's squared distance is greater than a rival's anywhere in the square, in spacings. */
INLINE real least_lead(real key, real rival_key, Field places, SurveyParams params) {
    vec4 own = plate_of(places, key), rival = plate_of(places, rival_key);
    real gain =
        abs(own.x - rival.x) * (params.width * params.across) + abs(own.y - rival.y) * (params.height * params.down);
    real at_centre = (key - rival_key - KEY_ROUNDING) * (1.0f / (KEY_INDICES * KEY_STEPS));
    return at_centre - gain / (params.spacing * params.spacing) - JAG_REACH;
}

/* A plate matters if it may come within EDGE_REACH of being the nearest, and may be one of the nearest two. */
INLINE real if_it_matters(real key, vec4 nearest, Field places, SurveyParams params) {
    real to_first = least_lead(key, nearest.x, places, params), to_second = least_lead(key, nearest.y, places, params);
    return choose(both(to_first < EDGE_REACH, min(to_first, to_second) < 0.0f), key, NO_KEY);
}

INLINE Ranking with_four(Ranking ranking, vec4 keys, vec4 nearest, Field places, SurveyParams params) {
    ranking = ranked(ranking, if_it_matters(keys.x, nearest, places, params));
    ranking = ranked(ranking, if_it_matters(keys.y, nearest, places, params));
    ranking = ranked(ranking, if_it_matters(keys.z, nearest, places, params));
    return ranked(ranking, if_it_matters(keys.w, nearest, places, params));
}

KERNEL(survey_plates, SurveyParams, IN(F32x4, places), IN(F32x4, shapes), OUT(F32x4, nearer), OUT(F32x4, further)) {
    Ranking every = no_ranking(wide(NO_KEY)), kept = every;
    for (int i = 0; i < params.count; i += 4) {
        vec4 keys = vec4(key_of(i, places, shapes, cell, params), key_of(i + 1, places, shapes, cell, params),
                         key_of(i + 2, places, shapes, cell, params), key_of(i + 3, places, shapes, cell, params));
        every = ranked(ranked(ranked(ranked(every, keys.x), keys.y), keys.z), keys.w);
    }
    kept = with_four(with_four(kept, every.nearer, every.nearer, places, params), every.further, every.nearer, places,
                     params);
    put(nearer, kept.nearer);
    put(further, kept.further);
}

INLINE real fourth_of(vec4 keys, real which) {
    return choose(which < 2.0f, choose(which < 1.0f, keys.x, keys.y), choose(which < 3.0f, keys.z, keys.w));
}

INLINE real key_in(Ranking ranking, real slot) {
    real key = choose(slot < 4.0f, fourth_of(ranking.nearer, slot), fourth_of(ranking.further, slot - 4.0f));
    return choose(slot < to_float(PLATE_CANDIDATES), key, NO_KEY);
}

KERNEL(copy_candidates, SurveyParams, IN(F32x4, nearer), IN(F32x4, further), IN(F32x4, places), IN(F32x4, shapes),
       IN(F32x4, stresses), OUT(F32x4, near_places), OUT(F32x4, near_shapes), OUT(F32x4, near_stresses)) {
    vec2 home = vec2(floor(centre().x / to_float(PLATE_CANDIDATES)), floor(centre().y));
    Ranking ranking = MAKE(Ranking, cell_at(nearer, home), cell_at(further, home));
    real slot = floor(centre().x) - to_float(PLATE_CANDIDATES) * home.x, key = key_in(ranking, slot);
    vec4 place = plate_of(places, key), shape = plate_of(shapes, key), stress = plate_of(stresses, key);
    float per_spacing = 1.0f / params.spacing;
    real x = place.x * (params.width * per_spacing), y = place.y * (params.height * per_spacing);
    /* Its sign must be free. Until the next step, a plate has the reach that it had before the spacing shrank. */
    real handicap = max(1.0f - shape.x * (per_spacing * per_spacing), LEAST_HANDICAP);
    real twice_c = place.z * place.z - place.w * place.w, twice_s = 2.0f * place.z * place.w;
    put(near_places, vec4(x, y, place.z, place.w));
    put(near_shapes,
        vec4(choose(key_in(ranking, slot + 1.0f) < NO_KEY, handicap, -handicap), shape.y, shape.z, shape.w));
    put(near_stresses,
        vec4(x, y, stress.x * twice_c - stress.y * twice_s, 2.0f * (stress.x * twice_s + stress.y * twice_c)));
}

/* For kernels: which plate a point of the picture lies on, and where on it. crust_kernels.h describes the plates. */
#pragma once

#include "lanes/lanes.h"
#include "volcano/crust_kernels.h"

STRUCT(OnPlate) {
    vec4 local; /* the point along the plate's own axes, in spacings; and the cosine and sine of its turn */
    vec2 rock;  /* the same point in the tile */
    real tone;
    real inside; /* from the edge, in spacings squared, as far as EDGE_REACH */
    real pull;   /* 1/s: how fast the flow has been opening that edge */
};

STRUCT(Contest) {
    OnPlate winner;
    real first, second, second_pull;
};

INLINE Contest with_plate(Contest c, float index, vec2 p, vec2 domain, Field places, Field shapes, Field stresses,
                          float per_spacing) {
    if (index < 0.0f) return c;
    Entry place = texel(places, to_int(index), 0), shape = texel(shapes, to_int(index), 0),
          stress = texel(stresses, to_int(index), 0);
    real x = p.x - place.x * domain.x, y = p.y - place.y * domain.y;
    real u = x * place.z + y * place.w, v = y * place.z - x * place.w, u2 = u * u, v2 = v * v;
    real jag = zigzag(1.7f * u + shape.y) + zigzag(2.3f * v + shape.z) + 0.4f * zigzag(4.1f * (u + v));
    real off2 = u2 + v2 + jag * (JAG_REACH / 1.2f) - shape.x * (per_spacing * per_spacing);
    real pull = stress.x * (u2 - v2) + 2.0f * stress.y * u * v;

    mask wins = off2 < c.first;
    c.second_pull = choose(wins, c.winner.pull, choose(off2 < c.second, pull, c.second_pull));
    c.second = min(c.second, max(c.first, off2));
    c.first = min(c.first, off2);
    c.winner.local = either_of(wins, vec4(u, v, place.z, place.w), c.winner.local);
    c.winner.rock = vec2(choose(wins, shape.y, c.winner.rock.x), choose(wins, shape.z, c.winner.rock.y));
    c.winner.tone = choose(wins, shape.w, c.winner.tone);
    c.winner.pull = choose(wins, pull, c.winner.pull);
    return c;
}

/* `p` and `domain` are in spacings. `nearer` and `further` are this square's candidates. */
INLINE OnPlate plate_at(vec2 p, vec2 domain, Entry nearer, Entry further, Field places, Field shapes, Field stresses,
                        float spacing) {
    real zero = wide(0.0f);
    Contest c = MAKE(Contest, MAKE(OnPlate, vec4(zero, zero, 1.0f, zero), vec2(zero, zero), zero, zero, zero),
                     wide(1e6f), wide(1e6f), zero);
    float per_spacing = 1.0f / spacing;
    c = with_plate(c, nearer.x, p, domain, places, shapes, stresses, per_spacing);
    c = with_plate(c, nearer.y, p, domain, places, shapes, stresses, per_spacing);
    c = with_plate(c, nearer.z, p, domain, places, shapes, stresses, per_spacing);
    c = with_plate(c, nearer.w, p, domain, places, shapes, stresses, per_spacing);
    c = with_plate(c, further.x, p, domain, places, shapes, stresses, per_spacing);
    c = with_plate(c, further.y, p, domain, places, shapes, stresses, per_spacing);
    c = with_plate(c, further.z, p, domain, places, shapes, stresses, per_spacing);
    c = with_plate(c, further.w, p, domain, places, shapes, stresses, per_spacing);
    OnPlate on = c.winner;
    on.inside = min(c.second - c.first, EDGE_REACH);
    on.pull += c.second_pull * (1.0f - on.inside * (1.0f / EDGE_REACH));
    real zoom = (spacing / ROCK_TILE) * (0.8f + 0.35f * on.tone);
    on.rock = vec2(fract(on.rock.x + on.local.x * zoom), fract(on.rock.y + on.local.y * zoom));
    return on;
}

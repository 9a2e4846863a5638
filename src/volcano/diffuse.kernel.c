/* Viscosity and heat diffusion: implicit, by Jacobi sweeps with Chebyshev's acceleration. */
#include "volcano/flow_kernels.h"

#include "volcano/staggered.h"

/* A cell's neighbours along one axis: their weighted sum, and the sum of the weights. */
STRUCT(Pair) { real sum, weight; };

/* `position` is the cell's centre among `cells`. The first and the last have a wall for a neighbour. */
INLINE Pair between_walls(real position, int cells, real before, real after, vec2 first_wall, vec2 last_wall) {
    mask first = position<1.0f, last = position> to_float(cells - 1);
    return MAKE(Pair,
                choose(first, first_wall.x * first_wall.y, before) + choose(last, last_wall.x * last_wall.y, after),
                choose(first, first_wall.x, 1.0f) + choose(last, last_wall.x, 1.0f));
}

INLINE real diffused(real undiffused, real earlier, real diffusivity, Pair a, Pair b, float momentum) {
    real swept_once = (undiffused + diffusivity * (a.sum + b.sum)) / (1.0f + diffusivity * (a.weight + b.weight));
    return mix(earlier, swept_once, momentum);
}

KERNEL(diffuse_velocity, DiffuseParams, IN(F32x2, undiffused), IN(F32x2, earlier), IN(F32x2, latest),
       IN(F32, temperature), OUT(F32x2, next)) {
    real viscosity = params.diffusivity + params.crust_diffusivity * solidity(at(temperature, 0, 0).x);
    Pair u_along = MAKE(Pair, at(latest, -1, 0).x + right_face(latest, cell, 0), wide(2.0f));
    Pair v_along = MAKE(Pair, at(latest, 0, -1).y + bottom_face(latest, cell, 0), wide(2.0f));
    Pair u_across = between_walls(centre().y, cell.height, at(latest, 0, -1).x, at(latest, 0, 1).x,
                                  vec2(params.top_wall, params.top_value), vec2(params.bottom_wall, 0.0f));
    Pair v_across = between_walls(centre().x, cell.width, at(latest, -1, 0).y, at(latest, 1, 0).y,
                                  vec2(params.left_wall, 0.0f), vec2(params.right_wall, 0.0f));
    vec4 start = at(undiffused, 0, 0), before = at(earlier, 0, 0);
    put(next, sealed(vec2(diffused(start.x, before.x, viscosity, u_along, u_across, params.momentum),
                          diffused(start.y, before.y, viscosity, v_along, v_across, params.momentum)),
                     cell));
}

KERNEL(diffuse_heat, DiffuseParams, IN(F32, undiffused), IN(F32, earlier), IN(F32, latest), OUT(F32, next)) {
    Pair across = between_walls(centre().x, cell.width, at(latest, -1, 0).x, at(latest, 1, 0).x,
                                vec2(params.left_wall, params.left_value), vec2(params.right_wall, 0.0f));
    Pair down = between_walls(centre().y, cell.height, at(latest, 0, -1).x, at(latest, 0, 1).x,
                              vec2(params.top_wall, 0.0f), vec2(params.bottom_wall, params.bottom_value));
    put(next,
        diffused(at(undiffused, 0, 0).x, at(earlier, 0, 0).x, wide(params.diffusivity), across, down, params.momentum));
}

#include "volcano/poisson_kernels.h"

#include "lanes/lanes.h"

KERNEL(jacobi, JacobiParams, IN(F32, rhs), IN(F32, guess), OUT(F32, solution)) {
    real around = wide(0.0f);
    if (params.from_zero == 0) around = at(guess, -1, 0).x + at(guess, 1, 0).x + at(guess, 0, -1).x + at(guess, 0, 1).x;
    put(solution, 0.25f * (around - at(rhs, 0, 0).x));
}

/* ---- Multigrid. Every level covers the whole domain, with half as many cells a side, rounded up. ---- */

/* A coarse cell overlaps up to three fine ones along an axis. Two linear samples weigh all three exactly. */
STRUCT(Overlap) { real first, second, first_share; };

INLINE Overlap overlap_of(real coarse_centre, float fine_per_coarse) {
    real middle = floor(coarse_centre * fine_per_coarse);
    real before = max(middle - (coarse_centre - 0.5f) * fine_per_coarse, 0.0f);
    real after = max((coarse_centre + 0.5f) * fine_per_coarse - middle - 1.0f, 0.0f);
    real half_middle = 0.5f * (fine_per_coarse - before - after);
    return MAKE(Overlap, middle + 0.5f - before / (before + half_middle), middle + 0.5f + after / (after + half_middle),
                (before + half_middle) / fine_per_coarse);
}

INLINE real mean_along_row(Field fine, Overlap x, real y) {
    return mix(sample_along(fine, vec2(x.second, y)).x, sample_along(fine, vec2(x.first, y)).x, x.first_share);
}

KERNEL(coarsen, NoParams, IN(F32, fine), OUT(F32, coarse)) {
    Overlap x = overlap_of(centre().x, to_float(width_of(fine)) / to_float(cell.width));
    Overlap y = overlap_of(centre().y, to_float(height_of(fine)) / to_float(cell.height));
    put(coarse, mix(mean_along_row(fine, x, y.second), mean_along_row(fine, x, y.first), y.first_share));
}

/* The coarsest level is solved exactly, through cosine transforms done as products of matrices. A matrix has four
 * rows to each row of its image, and zeros past its last. A GPU waits for memory once each time round a loop, so the
 * loops take TERMS at a time, written out. */
INLINE int term(int k, int count) { return k < count ? k : 0; }

INLINE real four_across(Field field, Field matrix, Cell cell, int k) {
    vec4 m = in_row(matrix, k >> 2);
    return m.x * texel(field, term(k, cell.width), cell.y).x + m.y * texel(field, term(k + 1, cell.width), cell.y).x +
           m.z * texel(field, term(k + 2, cell.width), cell.y).x +
           m.w * texel(field, term(k + 3, cell.width), cell.y).x;
}

INLINE real four_down(Field field, Field matrix, Cell cell, int k) {
    Entry m = texel(matrix, cell.y, k >> 2);
    return m.x * in_row(field, term(k, cell.height)).x + m.y * in_row(field, term(k + 1, cell.height)).x +
           m.z * in_row(field, term(k + 2, cell.height)).x + m.w * in_row(field, term(k + 3, cell.height)).x;
}

KERNEL(transform_across, NoParams, IN(F32, field), IN(F32x4, matrix), OUT(F32, transformed)) {
    real sum = wide(0.0f);
    for (int k = 0; k < cell.width; k += TERMS)
        sum += (four_across(field, matrix, cell, k) + four_across(field, matrix, cell, k + 4)) +
               (four_across(field, matrix, cell, k + 8) + four_across(field, matrix, cell, k + 12));
    put(transformed, sum);
}

KERNEL(transform_down, TransformParams, IN(F32, field), IN(F32x4, matrix), IN(F32, gains), OUT(F32, transformed)) {
    real sum = wide(0.0f);
    for (int k = 0; k < cell.height; k += TERMS)
        sum += (four_down(field, matrix, cell, k) + four_down(field, matrix, cell, k + 4)) +
               (four_down(field, matrix, cell, k + 8) + four_down(field, matrix, cell, k + 12));
    put(transformed, params.solving == 0 ? sum : sum * at(gains, 0, 0).x);
}

/* Five weighted Jacobi sweeps on the way up, and none on the way down. The weights and SHARPENING minimise what one
 * cycle leaves of band-limited noise, on grids both odd and even. */
#define SWEEP_1 0.523f
#define SWEEP_2 0.627f
#define SWEEP_3 0.888f
#define SWEEP_4 1.379f
#define SWEEP_5 3.222f

/* The five-point Laplacian on one level, divided by its diagonal. */
STRUCT(Stencil) { float across, down, rhs; };

INLINE Stencil stencil_of(LevelParams params, Cell cell) {
    float x = to_float(cell.width) / params.finest_width, y = to_float(cell.height) / params.finest_height;
    float per_diagonal = 0.5f / (x * x + y * y);
    return MAKE(Stencil, x * x * per_diagonal, y * y * per_diagonal, per_diagonal);
}

/* In differences, which stay exact where the pressure is large and its slope is not. */
INLINE real relaxed(Stencil s, float weight, real here, real left, real right, real above, real below, real rhs) {
    return here + weight * (s.across * ((left - here) + (right - here)) + s.down * ((above - here) + (below - here)) -
                            s.rhs * rhs);
}

INLINE real interpolated(Field coarse, Cell cell, float dx, float dy) {
    return sample_along(coarse, vec2((centre().x + dx) * (to_float(width_of(coarse)) / to_float(cell.width)),
                                     (centre().y + dy) * (to_float(height_of(coarse)) / to_float(cell.height))))
        .x;
}

KERNEL(refine, LevelParams, IN(F32, rhs), IN(F32, coarse), OUT(F32, solution)) {
    real here = interpolated(coarse, cell, 0.0f, 0.0f);
    put(solution, relaxed(stencil_of(params, cell), SWEEP_1, here, interpolated(coarse, cell, -1.0f, 0.0f),
                          interpolated(coarse, cell, 1.0f, 0.0f), interpolated(coarse, cell, 0.0f, -1.0f),
                          interpolated(coarse, cell, 0.0f, 1.0f), at(rhs, 0, 0).x));
}

INLINE real swept_once(Field rhs, Field guess, Cell cell, Stencil s, float weight, int x, int y) {
    return relaxed(s, weight, at(guess, x, y).x, at(guess, x - 1, y).x, at(guess, x + 1, y).x, at(guess, x, y - 1).x,
                   at(guess, x, y + 1).x, at(rhs, x, y).x);
}

/* Repeating the first sweep for each neighbour costs less than a pass of its own. */
INLINE real swept_twice(Field rhs, Field guess, Cell cell, Stencil s, float first, float second) {
    real here = swept_once(rhs, guess, cell, s, first, 0, 0);
    real left = choose(centre().x < 1.0f, here, swept_once(rhs, guess, cell, s, first, -1, 0));
    real right = choose(centre().x > to_float(cell.width - 1), here, swept_once(rhs, guess, cell, s, first, 1, 0));
    real above = swept_once(rhs, guess, cell, s, first, 0, -1), below = swept_once(rhs, guess, cell, s, first, 0, 1);
    return relaxed(s, second, here, left, right, cell.y == 0 ? here : above, cell.y == cell.height - 1 ? here : below,
                   at(rhs, 0, 0).x);
}

/* The large weights go first, so that the small ones damp the rounding errors which they magnify. */
KERNEL(smooth_boldly, LevelParams, IN(F32, rhs), IN(F32, guess), OUT(F32, solution)) {
    put(solution, swept_twice(rhs, guess, cell, stencil_of(params, cell), SWEEP_5, SWEEP_4));
}

KERNEL(smooth_gently, LevelParams, IN(F32, rhs), IN(F32, guess), OUT(F32, solution)) {
    Stencil s = stencil_of(params, cell);
    float sharpening = to_float(cell.width) < params.finest_width ? SHARPENING * s.rhs : 0.0f;
    put(solution, swept_twice(rhs, guess, cell, s, SWEEP_3, SWEEP_2) - sharpening * at(rhs, 0, 0).x);
}

#include "volcano/poisson_kernels.h"

#include "lanes/lanes.h"

KERNEL(jacobi, JacobiParams, IN(F32, rhs), IN(F32, guess), OUT(F32, solution)) {
    real around = wide(0.0f);
    if (params.from_zero == 0) around = at(guess, -1, 0).x + at(guess, 1, 0).x + at(guess, 0, -1).x + at(guess, 0, 1).x;
    put(solution, 0.25f * (around - at(rhs, 0, 0).x));
}

/* ---- From level to level. Each covers the whole domain, with half as many cells a side, rounded up. ---- */

/* The last of another level's cells whose centre is not past this one's, and how far past it this one's is. */
STRUCT(Between) { real before, past; };

/* The two parts of the scale are kept apart, since their product with a large position would round `past` too much. */
INLINE Between between(real centre, float power_of_two, float rest) {
    real exact = centre * power_of_two - 0.5f, before = floor(exact + centre * rest);
    return MAKE(Between, before, (exact - before) + centre * rest);
}

INLINE real row_weighed(Field image, Cell cell, vec2 corner, int dy, vec4 weights, real base) {
    return (weights.x * (cell_along(image, corner, -1, dy).x - base) +
            weights.y * (cell_along(image, corner, 0, dy).x - base)) +
           (weights.z * (cell_along(image, corner, 1, dy).x - base) +
            weights.w * (cell_along(image, corner, 2, dy).x - base));
}

/* Four cells by four. In differences, which stay exact where the pressure is large and its slope is not. */
INLINE real sixteen_weighed(Field image, Cell cell, vec2 corner, vec4 x, vec4 y) {
    real base = cell_along(image, corner, 0, 0).x;
    return base +
           ((y.x * row_weighed(image, cell, corner, -1, x, base) + y.y * row_weighed(image, cell, corner, 0, x, base)) +
            (y.z * row_weighed(image, cell, corner, 1, x, base) + y.w * row_weighed(image, cell, corner, 2, x, base)));
}

/* A tent that reaches the neighbouring coarse cells keeps both the sum of the sources and their centre. */
INLINE vec4 tent(real past, float excess) {
    float step = 1.0f / (2.0f - excess);
    real left = step - step * step * past, right = step - step * step * (1.0f - past);
    return vec4(max(left - step * step, 0.0f), left, right, max(right - step * step, 0.0f));
}

KERNEL(coarsen, CoarsenParams, IN(F32, fine), OUT(F32, coarse)) {
    Between x = between(centre().x, 2.0f, -params.excess_x), y = between(centre().y, 2.0f, -params.excess_y);
    put(coarse, sixteen_weighed(fine, cell, vec2(x.before, y.before), tent(x.past, params.excess_x),
                                tent(y.past, params.excess_y)));
}

/* The cubic B-spline is the first whose Laplacian is smooth, so it needs no sweeps after it. */
INLINE vec4 spline(real past) {
    real first = cube(1.0f - past) * (1.0f / 6.0f), last = cube(past) * (1.0f / 6.0f);
    return vec4(first, 1.0f - past - 2.0f * first + last, past + first - 2.0f * last, last);
}

/* The cell that far away, and the three that quarter turns take it to. */
INLINE real ring(Field rhs, Cell cell, int dx, int dy) {
    return (at(rhs, dx, dy).x + at(rhs, -dy, dx).x) + (at(rhs, -dx, -dy).x + at(rhs, dy, -dx).x);
}

INLINE real near_field(Field rhs, Cell cell, Stencil s) {
    return s.centre * at(rhs, 0, 0).x + s.side * ring(rhs, cell, 1, 0) + s.diagonal * ring(rhs, cell, 1, 1) +
           s.far_side * ring(rhs, cell, 2, 0) + s.knight * (ring(rhs, cell, 2, 1) + ring(rhs, cell, 1, 2));
}

/* The coarse level has what a source does far away, and a stencil adds what it does nearby. */
KERNEL(refine, RefineParams, IN(F32, rhs), IN(F32, coarse), OUT(F32, solution)) {
    Between x = between(centre().x, 0.5f, params.excess_x), y = between(centre().y, 0.5f, params.excess_y);
    put(solution, sixteen_weighed(coarse, cell, vec2(x.before, y.before), spline(x.past), spline(y.past)) +
                      near_field(rhs, cell, params.nearby));
}

/* ---- The coarsest level, exactly: its rows are turned into cosine modes, and then each column stands alone ---- */

/* A GPU waits for memory once each time round a loop, so these loops take many terms at a time. */
INLINE int term(int k, int count) { return k < count ? k : 0; }

/* A matrix has four rows to each row of its image, and zeros past its last. */
INLINE real four_across(Field field, Field matrix, Cell cell, int k) {
    vec4 m = in_row(matrix, k >> 2);
    return m.x * texel(field, term(k, cell.width), cell.y).x + m.y * texel(field, term(k + 1, cell.width), cell.y).x +
           m.z * texel(field, term(k + 2, cell.width), cell.y).x +
           m.w * texel(field, term(k + 3, cell.width), cell.y).x;
}

KERNEL(transform_rows, NoParams, IN(F32, field), IN(F32x4, matrix), OUT(F32, transformed)) {
    real sum = wide(0.0f);
    for (int k = 0; k < cell.width; k += TERMS_PER_TURN)
        sum += (four_across(field, matrix, cell, k) + four_across(field, matrix, cell, k + 4)) +
               (four_across(field, matrix, cell, k + 8) + four_across(field, matrix, cell, k + 12));
    put(transformed, sum);
}

/* What the source in row k does here, itself and through its images in the walls. */
INLINE real effect_of(Field modes, Field effects, Cell cell, int k) {
    int row = term(k, cell.height), apart = row < cell.y ? cell.y - row : row - cell.y;
    return (k < cell.height ? 1.0f : 0.0f) * in_row(modes, row).x *
           (in_row(effects, apart).x + in_row(effects, cell.y + row + 1).x);
}

INLINE real four_down(Field modes, Field effects, Cell cell, int k) {
    return (effect_of(modes, effects, cell, k) + effect_of(modes, effects, cell, k + 1)) +
           (effect_of(modes, effects, cell, k + 2) + effect_of(modes, effects, cell, k + 3));
}

KERNEL(solve_columns, NoParams, IN(F32, modes), IN(F32, effects), OUT(F32, solved)) {
    real sum = wide(0.0f);
    for (int k = 0; k < cell.height; k += TERMS_PER_TURN)
        sum += (four_down(modes, effects, cell, k) + four_down(modes, effects, cell, k + 4)) +
               (four_down(modes, effects, cell, k + 8) + four_down(modes, effects, cell, k + 12));
    put(solved, sum);
}

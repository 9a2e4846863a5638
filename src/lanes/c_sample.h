/* Reading between the cells of an image, on a CPU. */
#pragma once

#include "lanes/c_images.h"

typedef struct {
    vec4 top_left, top_right, bottom_left, bottom_right;
    real across, down;
} Quad;

typedef struct {
    Offsets offsets;
    real across, down;
} Spot;

#define filtered_at sample_at
#define filtered_on(image, spot) blended(image, gathered_words(image, &(spot)))
#define sample_near(image, p) ((void)cell, blended(image, words_near(image, p)))
#define filtered_near sample_near
#define quad_near(image, p) quad_in_units(image, words_near(image, p))

/* ---- From the four cells' words to a value ---- */

INLINE vec4 mix_channels(vec4 a, vec4 b, real t) {
    return vec4(mix(a.x, b.x, t), mix(a.y, b.y, t), mix(a.z, b.z, t), mix(a.w, b.w, t));
}

INLINE vec4 scale_channels(vec4 v, real k) { return vec4(v.x * k, v.y * k, v.z * k, v.w * k); }

INLINE vec4 add_channels(vec4 sum, vec4 v, real weight) {
    return vec4(sum.x + v.x * weight, sum.y + v.y * weight, sum.z + v.z * weight, sum.w + v.w * weight);
}

INLINE vec4 interpolate(Quad q) {
    return mix_channels(mix_channels(q.top_left, q.top_right, q.across),
                        mix_channels(q.bottom_left, q.bottom_right, q.across), q.down);
}

INLINE Quad quad_in_units(Field image, Quad q) {
    return (Quad){in_units(image, unpacked(image, q.top_left)),
                  in_units(image, unpacked(image, q.top_right)),
                  in_units(image, unpacked(image, q.bottom_left)),
                  in_units(image, unpacked(image, q.bottom_right)),
                  q.across,
                  q.down};
}

INLINE vec4 blended(Field image, Quad q) {
    if (!is_packed(image.format)) return interpolate(q);
    /* Four weights take fewer operations than three blends; for halves they carry the bias too. */
    const real unit = wide(is_halves(image.format) ? HALF_REBIAS : 1.0f);
    const real bottom = unit * q.down, top = unit - bottom, top_right = top * q.across,
               bottom_right = bottom * q.across;
    vec4 sum = scale_channels(unpacked(image, q.top_left), top - top_right);
    sum = add_channels(sum, unpacked(image, q.top_right), top_right);
    sum = add_channels(sum, unpacked(image, q.bottom_left), bottom - bottom_right);
    sum = add_channels(sum, unpacked(image, q.bottom_right), bottom_right);
    return is_halves(image.format) ? sum : in_units(image, sum);
}

/* ---- Anywhere ---- */

/* Reloading the offsets one by one is cheaper than extracting them from a register. */
INLINE void keep_in_memory(Offsets *offsets) { __asm__("" : "+m"(*offsets)); }

/* The word at each lane's offset, and the next. Plain loads and shuffles are faster than gather instructions. */
INLINE vec2 gather_plane(Field image, int plane, int x, int y, const Offsets *offsets) {
    if (plane >= plane_count(image.format)) return (vec2){0};
    const char *base = address_of(image, plane, x, y);
    const real first = WITHIN_BLOCKS(load_blocks(base, offsets, 0), load_blocks(base, offsets, 1), 0, 1, 0, 1);
    const real second = WITHIN_BLOCKS(load_blocks(base, offsets, 2), load_blocks(base, offsets, 3), 0, 1, 0, 1);
    return vec2(WITHIN_BLOCKS(first, second, 0, 2, 0, 2), WITHIN_BLOCKS(first, second, 1, 3, 1, 3));
}

/* The words of the cell at each lane's offset from (column, row), and of the one to its right. */
INLINE void gather_neighbours(Field image, int column, int row, const Offsets *offsets, vec4 *left, vec4 *right) {
    const vec2 x = gather_plane(image, 0, column, row, offsets), y = gather_plane(image, 1, column, row, offsets);
    const vec2 z = gather_plane(image, 2, column, row, offsets), w = gather_plane(image, 3, column, row, offsets);
    *left = vec4(x.x, y.x, z.x, w.x);
    *right = vec4(x.y, y.y, z.y, w.y);
}

/* The top left of the four cells around a point, and how far past it the point lies. */
typedef struct {
    whole column, row;
    real across, down;
} Corner;

INLINE Corner corner_of(Field image, vec2 p) {
    const real x = clamp(p.x - 0.5f, 0.0f, to_float(width_of(image) - 1));
    const real y = clamp(p.y - 0.5f, 0.0f, to_float(height_of(image) - 1));
    const whole column = to_whole(x), row = to_whole(y);
    return (Corner){column, row, x - to_real(column), y - to_real(row)};
}

INLINE Spot spot_of(Field image, Corner c) {
    return (Spot){
        {(bits)c.row * (uint32_t)image.surface.row_bytes + (bits)c.column * (uint32_t)sizeof(float)}, c.across, c.down};
}

INLINE Spot spot_in(Field image, vec2 p) { return spot_of(image, corner_of(image, p)); }

INLINE Quad gathered_words(Field image, Spot *spot) {
    keep_in_memory(&spot->offsets);
    Quad quad = {.across = spot->across, .down = spot->down};
    gather_neighbours(image, 0, 0, &spot->offsets, &quad.top_left, &quad.top_right);
    gather_neighbours(image, 0, 1, &spot->offsets, &quad.bottom_left, &quad.bottom_right);
    return quad;
}

INLINE vec4 sample_at(Field image, vec2 p) {
    Spot spot = spot_in(image, p);
    return filtered_on(image, spot);
}

INLINE vec4 cell_at(Field image, vec2 p) {
    Spot spot = spot_in(image, vec2(p.x + 0.5f, p.y + 0.5f));
    return gathered_words(image, &spot).top_left;
}

/* ---- Where the lanes have moved nearly together ---- */

INLINE vec4 choose_channels(mask condition, vec4 yes, vec4 no) {
    return vec4(choose(condition, yes.x, no.x), choose(condition, yes.y, no.y), choose(condition, yes.z, no.z),
                choose(condition, yes.w, no.w));
}

INLINE vec4 words_or_next(Field image, int x, int y, mask next) {
    return choose_channels(next, load_words(image, x + 1, y), load_words(image, x, y));
}

/* If no lane is more than a cell out of step with the packet's ends, nine plain loads hold all that they need. */
INLINE Quad words_near(Field image, vec2 p) {
    const Corner c = corner_of(image, p);
    const whole start = c.column - to_whole(LANE_INDEX);
    const int x = start[0] < start[LANES - 1] ? start[0] : start[LANES - 1];
    const int y = c.row[0] < c.row[LANES - 1] ? c.row[0] : c.row[LANES - 1];
    prefetch(image, x, y + 3);
    if (__builtin_expect(any_lane((((start - x) | (c.row - y)) & ~1) != 0), 0)) {
        Spot spot = spot_of(image, c);
        return gathered_words(image, &spot);
    }
    const mask later = start != x, lower = c.row != y;
    const vec4 middle_left = words_or_next(image, x, y + 1, later),
               middle_right = words_or_next(image, x + 1, y + 1, later);
    return (Quad){choose_channels(lower, middle_left, words_or_next(image, x, y, later)),
                  choose_channels(lower, middle_right, words_or_next(image, x + 1, y, later)),
                  choose_channels(lower, words_or_next(image, x, y + 2, later), middle_left),
                  choose_channels(lower, words_or_next(image, x + 1, y + 2, later), middle_right),
                  c.across,
                  c.down};
}

/* ---- Along a row ---- */

INLINE vec4 permute_channels(vec4 v, whole lane) {
    return vec4(permute(v.x, lane), permute(v.y, lane), permute(v.z, lane), permute(v.w, lane));
}

/* The words of the cells at `lanes` past (x, y), which lie within one packet or two. */
INLINE vec4 words_within(Field image, int x, int y, whole lanes, int packets) {
    const vec4 low = load_words(image, x, y), high = load_words(image, x + LANES, y);
    if (packets == 1) return permute_channels(low, lanes);
    return vec4(permute_two(low.x, high.x, lanes), permute_two(low.y, high.y, lanes), permute_two(low.z, high.z, lanes),
                permute_two(low.w, high.w, lanes));
}

#define cell_along(image, corner, dx, dy) cell_within(image, corner, dx, dy, width_of(image) > cell.width ? 2 : 1)

INLINE vec4 cell_within(Field image, vec2 corner, int dx, int dy, int packets) {
    const int x = to_whole(corner.x)[0], y = to_whole(corner.y)[0];
    return words_within(image, x + dx, y + dy, to_whole(corner.x) - x, packets);
}

INLINE vec4 among_eight(Field image, int x, int y, bits which) {
    if (LANES >= 8) return permute_channels(load_packet(image, x, y), (whole)which);
    Offsets offsets = {which * (uint32_t)sizeof(float)};
    vec4 chosen, next;
    gather_neighbours(image, x, y, &offsets, &chosen, &next);
    return chosen;
}

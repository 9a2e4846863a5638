/* STRETCHED inputs on a CPU. The two rows of the image that an output row lies between are resampled across once, and
 * serve every output row until it passes them. The kernel is left with one blend, and nothing to wait for. */
#pragma once

#include "lanes/c_sample.h"

enum { STRIP_PACKETS = STRIP_CELLS / LANES };

typedef struct {
    Field image;
    int left, step;      /* in 1/256 of the image's cells, for each of the output's */
    real *upper, *lower; /* for each packet of the strip, its channels */
    int row;             /* of `upper`, in the image */
    float down;
} Rows;

/* Positions count from the border before the first cell, so that none needs clamping. */
INLINE vec4 resampled(Field image, real position, int row, int packets) {
    const whole after = to_whole(position);
    const real across = position - to_real(after);
    vec4 left, right;
    if (packets > 0) {
        left = words_within(image, after[0] - 1, row, after - after[0], packets);
        right = words_within(image, after[0], row, after - after[0], packets);
    } else {
        Offsets offsets = {(bits)after * (uint32_t)sizeof(float)};
        keep_in_memory(&offsets);
        gather_neighbours(image, -1, row, &offsets, &left, &right);
    }
    left = unpacked(image, left), right = unpacked(image, right);
    if (!is_halves(image.format)) return in_units(image, mix_channels(left, right, across));
    const real right_weight = HALF_REBIAS * across;
    return add_channels(scale_channels(left, HALF_REBIAS - right_weight), right, right_weight);
}

INLINE void resample_within(Field image, Band strip, int row, real *to, float scale, int packets) {
    for (int x = strip.left; x < strip.right; x += LANES, to += channel_count(image.format)) {
        const real position = min((LANE_INDEX + to_float(x) + 0.5f) * scale, to_float(width_of(image))) + 0.5f;
        const vec4 value = resampled(image, position, row, packets);
        to[0] = value.x;
        if (channel_count(image.format) > 1) to[1] = value.y;
        if (channel_count(image.format) > 2) to[2] = value.z, to[3] = value.w;
    }
}

INLINE void resample_row(Field image, Band strip, int row, real *to) {
    const float scale = to_float(width_of(image)) / to_float(strip.width), rounding = 0.01f;
    /* Four lanes have no permutation to speak of, so they always gather. */
    const float span = LANES > 4 ? scale * (LANES - 1) + rounding : 2 * LANES;
    if (span < LANES - 1) resample_within(image, strip, row, to, scale, 1);
    else if (span < 2 * LANES - 1) resample_within(image, strip, row, to, scale, 2);
    else resample_within(image, strip, row, to, scale, 0);
}

INLINE void stretch_to_row(Field image, Rows *rows, Band strip, int y) {
    const float position = (to_float(y) + 0.5f) * (to_float(height_of(image)) / to_float(strip.height)) + 0.5f;
    const int row = to_int(position) - 1;
    rows->down = position - to_float(row + 1);
    if (y == strip.top || row > rows->row + 1) rows->row = row - 2;
    while (rows->row < row) {
        real *const passed = rows->upper;
        rows->upper = rows->lower;
        rows->lower = passed;
        resample_row(image, strip, ++rows->row + 1, rows->lower);
    }
}

INLINE real between_rows(Rows rows, Cell cell, int channel) {
    if (channel >= channel_count(rows.image.format)) return wide(0.0f);
    const size_t i = (size_t)(cell.x - rows.left) / LANES * (size_t)channel_count(rows.image.format) + (size_t)channel;
    return mix(rows.upper[i], rows.lower[i], rows.down);
}

INLINE vec4 stretched_at(Rows rows, Cell cell) {
    return vec4(between_rows(rows, cell, 0), between_rows(rows, cell, 1), between_rows(rows, cell, 2),
                between_rows(rows, cell, 3));
}

#define stretched(rows) stretched_at(rows, cell)

/* Of the row that will be resampled next, a little at each packet. */
INLINE void prefetch_rows(Rows rows, int x) { prefetch(rows.image, x * rows.step >> 8, rows.row + 2); }

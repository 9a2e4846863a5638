/* STRETCHED inputs on a CPU. The two rows of the image that an output row lies between are resampled across once, and
 * serve every output row until it passes them. The kernel is left with one blend, and nothing to wait for. */
#pragma once

#include "lanes/c_images.h"

enum { STRIP_PACKETS = STRIP_CELLS / LANES };

typedef struct {
    Format format;
    int left;
    real *upper, *lower; /* for each packet of the strip, its channels */
    int row;             /* of `upper`, in the image */
    float down;
} Rows;

/* Positions count from the mirror before the first cell, so that none needs clamping. */
INLINE vec4 resampled(Field image, real position, int row, bool magnified) {
    const whole after = to_whole(position);
    const real across = position - to_real(after);
    if (magnified) {
        const vec4 window = load_packet(image, after[0] - 1, row);
        return mix_channels(permute_channels(window, after - after[0]), permute_channels(window, after - after[0] + 1),
                            across);
    }
    Offsets offsets = {(bits)after * (uint32_t)bytes_per_element(image.format)};
    keep_in_memory(&offsets);
    vec4 left, right;
    gather_neighbours(image, -1, row, &offsets, &left, &right);
    if (image.format != F16x4) return in_units(image, mix_channels(left, right, across));
    const real right_weight = HALF_REBIAS * across;
    return add_channels(scale_channels(left, HALF_REBIAS - right_weight), right, right_weight);
}

INLINE void resample_row(Field image, Band strip, int row, real *to) {
    const float scale = to_float(width_of(image)) / to_float(strip.width);
    const bool magnified = scale * (LANES - 1) < LANES - 2; /* one packet of cells holds all that the lanes need */
    for (int x = strip.left; x < strip.right; x += LANES, to += channel_count(image.format)) {
        const real position = min((LANE_INDEX + to_float(x) + 0.5f) * scale, to_float(width_of(image))) + 0.5f;
        const vec4 value = resampled(image, position, row, magnified);
        to[0] = value.x;
        if (channel_count(image.format) > 1) to[1] = value.y;
        if (channel_count(image.format) > 2) to[2] = value.z, to[3] = value.w;
    }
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
    if (channel >= channel_count(rows.format)) return wide(0.0f);
    const size_t i = (size_t)(cell.x - rows.left) / LANES * (size_t)channel_count(rows.format) + (size_t)channel;
    return mix(rows.upper[i], rows.lower[i], rows.down);
}

#define stretched(rows)                                                                         \
    vec4(between_rows(rows, cell, 0), between_rows(rows, cell, 1), between_rows(rows, cell, 2), \
         between_rows(rows, cell, 3))

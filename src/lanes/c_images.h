/* Reading and writing images on a CPU. A field's format is a constant where a kernel is compiled, so each switch
 * folds away, and so do the loads of channels that the kernel does not use. */
#pragma once

#include "device/kernel.h"
#include "lanes/c_maths.h"

typedef struct {
    int x, y; /* of the packet's first cell */
    int width, height;
} Cell;

typedef struct {
    Surface surface;
    Format format;
} Field;

typedef struct {
    float x, y, z, w;
} Entry;

typedef struct {
    vec4 top_left, top_right, bottom_left, bottom_right;
    real across, down;
} Quad;

#define centre() cell_centre(cell)
#define width_of(image) ((image).surface.width)
#define height_of(image) ((image).surface.height)
#define at(image, dx, dy) load_packet(image, cell.x + (dx), cell.y + (dy))
#define in_row(image, y) load_packet(image, cell.x, y)
#define tiled(image, dx, dy) \
    load_packet(image, (cell.x + (dx)) & (width_of(image) - 1), (cell.y + (dy)) & (height_of(image) - 1))
#define filtered_at sample_at
#define put(image, value) _Generic((value), real : put_real, vec2 : put_vec2, vec4 : put_vec4)(image, cell, value)

INLINE vec2 cell_centre(Cell cell) { return vec2(LANE_INDEX + (to_float(cell.x) + 0.5f), to_float(cell.y) + 0.5f); }

INLINE char *address_of(Field image, int plane, int x, int y) {
    return image.surface.origin + plane * image.surface.plane_bytes + y * image.surface.row_bytes +
           (ptrdiff_t)x * bytes_per_element(image.format);
}

/* ---- Packed formats ---- */

/* A half's exponent and mantissa are a float's, three bits higher and with a bias 112 smaller. */
enum { HALF_SHIFT = 3, HALF_ROUNDING = 0x1000 };
#define HALF_REBIAS 0x1p112f
#define HALF_FIELDS 0x8FFFE000U
#define SIGN_BIT 0x80000000U

/* Both leave out HALF_REBIAS, which a weighted sum needs only once. */
INLINE real high_half(bits pair) { return (real)((bits)((whole)pair >> HALF_SHIFT) & HALF_FIELDS); }
INLINE real low_half(bits pair) { return high_half(pair << 16); }

INLINE bits pack_halves(real low, real high) {
    const bits a = (bits)(low * (1.0f / HALF_REBIAS)) + HALF_ROUNDING;
    const bits b = (bits)(high * (1.0f / HALF_REBIAS)) + HALF_ROUNDING;
    return ((a << HALF_SHIFT | (a & SIGN_BIT)) >> 16) | ((b << HALF_SHIFT | (b & SIGN_BIT)) & 0xFFFF0000U);
}

INLINE vec4 unpack_halves(real xy, real zw) {
    return vec4(low_half((bits)xy), high_half((bits)xy), low_half((bits)zw), high_half((bits)zw));
}

/* Each channel stays where it lies in the word, which saves shifting it: BYTE_UNITS has the scales. */
#define BYTE_UNITS vec4(1.0f / 0xFF, 1.0f / 0xFF00, 1.0f / 0xFF0000, 1.0f / 0xFF)
INLINE vec4 unpack_bytes(real word) {
    const bits w = (bits)word;
    return vec4(from_bits(w & 0xFFU), from_bits(w & 0xFF00U), from_bits(w & 0xFF0000U), from_bits(w >> 24));
}

INLINE bits pack_byte(real x) { return to_bits(clamp(x * 255.0f + 0.5f, 0.0f, 255.0f)); }

INLINE vec4 in_units(Field image, vec4 raw) {
    if (image.format != F16x4 && image.format != RGBA8) return raw;
    const vec4 unit = image.format == RGBA8 ? BYTE_UNITS : vec4(HALF_REBIAS, HALF_REBIAS, HALF_REBIAS, HALF_REBIAS);
    return vec4(raw.x * unit.x, raw.y * unit.y, raw.z * unit.z, raw.w * unit.w);
}

/* ---- Reading anywhere ---- */

/* Reloading the offsets one by one is cheaper than extracting them from a register. */
INLINE void keep_in_memory(Offsets *offsets) { __asm__("" : "+m"(*offsets)); }

/* The four words at each lane's offset. Plain loads and shuffles are faster than gather instructions. */
INLINE vec4 gather_words(const char *base, const Offsets *offsets) {
    const real a = load_blocks(base, offsets, 0), b = load_blocks(base, offsets, 1);
    const real c = load_blocks(base, offsets, 2), d = load_blocks(base, offsets, 3);
    const real ab_low = WITHIN_BLOCKS(a, b, 0, 1, 0, 1), cd_low = WITHIN_BLOCKS(c, d, 0, 1, 0, 1);
    const real ab_high = WITHIN_BLOCKS(a, b, 2, 3, 2, 3), cd_high = WITHIN_BLOCKS(c, d, 2, 3, 2, 3);
    return vec4(WITHIN_BLOCKS(ab_low, cd_low, 0, 2, 0, 2), WITHIN_BLOCKS(ab_low, cd_low, 1, 3, 1, 3),
                WITHIN_BLOCKS(ab_high, cd_high, 0, 2, 0, 2), WITHIN_BLOCKS(ab_high, cd_high, 1, 3, 1, 3));
}

INLINE vec4 gather_plane(Field image, int plane, int x, int y, const Offsets *offsets) {
    if (plane >= plane_count(image.format)) return (vec4){0};
    return gather_words(address_of(image, plane, x, y), offsets);
}

/* The cell at each lane's offset from (column, row), and the one to its right, not yet in units. */
INLINE void gather_neighbours(Field image, int column, int row, const Offsets *offsets, vec4 *left, vec4 *right) {
    const vec4 x = gather_plane(image, 0, column, row, offsets), y = gather_plane(image, 1, column, row, offsets);
    const vec4 z = gather_plane(image, 2, column, row, offsets), w = gather_plane(image, 3, column, row, offsets);
    switch (image.format) {
    case F16x4: *left = unpack_halves(x.x, x.y), *right = unpack_halves(x.z, x.w); break;
    case RGBA8: *left = unpack_bytes(x.x), *right = unpack_bytes(x.y); break;
    default: *left = vec4(x.x, y.x, z.x, w.x), *right = vec4(x.y, y.y, z.y, w.y);
    }
}

INLINE Quad raw_quad_at(Field image, vec2 p) {
    const real x = clamp(p.x - 0.5f, 0.0f, to_float(width_of(image) - 1));
    const real y = clamp(p.y - 0.5f, 0.0f, to_float(height_of(image) - 1));
    const whole column = to_whole(x), row = to_whole(y);
    Offsets offsets = {(bits)row * (uint32_t)image.surface.row_bytes +
                       (bits)column * (uint32_t)bytes_per_element(image.format)};
    keep_in_memory(&offsets);
    Quad quad = {.across = x - to_real(column), .down = y - to_real(row)};
    gather_neighbours(image, 0, 0, &offsets, &quad.top_left, &quad.top_right);
    gather_neighbours(image, 0, 1, &offsets, &quad.bottom_left, &quad.bottom_right);
    return quad;
}

INLINE Quad quad_at(Field image, vec2 p) {
    const Quad q = raw_quad_at(image, p);
    return (Quad){in_units(image, q.top_left),
                  in_units(image, q.top_right),
                  in_units(image, q.bottom_left),
                  in_units(image, q.bottom_right),
                  q.across,
                  q.down};
}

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

INLINE vec4 sample_at(Field image, vec2 p) {
    const Quad q = raw_quad_at(image, p);
    if (image.format != F16x4 && image.format != RGBA8) return interpolate(q);
    /* Four weights take fewer operations than three blends; for halves they carry the bias too. */
    const real unit = wide(image.format == F16x4 ? HALF_REBIAS : 1.0f);
    const real bottom = unit * q.down, top = unit - bottom;
    const real top_right = top * q.across, bottom_right = bottom * q.across, top_left = top - top_right;
    vec4 sum = add_channels(scale_channels(q.top_left, top_left), q.top_right, top_right);
    sum = add_channels(add_channels(sum, q.bottom_left, bottom - bottom_right), q.bottom_right, bottom_right);
    return image.format == F16x4 ? sum : in_units(image, sum);
}

/* ---- Reading along a row ---- */

INLINE real load_plane(Field image, int plane, int x, int y) {
    return plane < plane_count(image.format) ? load_lanes(address_of(image, plane, x, y)) : wide(0.0f);
}

INLINE vec4 load_packet(Field image, int x, int y) {
    if (image.format == RGBA8) return in_units(image, unpack_bytes(load_plane(image, 0, x, y)));
    if (image.format == F16x4) {
        const Offsets offsets = {to_bits(LANE_INDEX) * (uint32_t)bytes_per_element(F16x4)};
        const vec4 words = gather_words(address_of(image, 0, x, y), &offsets);
        return in_units(image, unpack_halves(words.x, words.y));
    }
    return vec4(load_plane(image, 0, x, y), load_plane(image, 1, x, y), load_plane(image, 2, x, y),
                load_plane(image, 3, x, y));
}

INLINE vec4 permute_channels(vec4 v, whole lane) {
    return vec4(permute(v.x, lane), permute(v.y, lane), permute(v.z, lane), permute(v.w, lane));
}

INLINE vec4 ramp(Field image, real position) {
    enum { RAMP_CELLS = 8 };
    if ((int)LANES < (int)RAMP_CELLS) return sample_at(image, vec2(position + 0.5f, 0.5f));
    const whole lane = to_whole(position);
    return mix_channels(permute_channels(load_packet(image, 0, 0), lane),
                        permute_channels(load_packet(image, 1, 0), lane), position - to_real(lane));
}

/* ---- Reading one value for the packet ---- */

INLINE Entry entry(Field list, int index) { return ((const Entry *)list.surface.origin)[index]; }

INLINE float plane_value(Field image, int plane, int x, int y) {
    return plane < plane_count(image.format) ? *(const float *)address_of(image, plane, x, y) : 0.0f;
}

INLINE Entry texel(Field image, int x, int y) {
    return (Entry){plane_value(image, 0, x, y), plane_value(image, 1, x, y), plane_value(image, 2, x, y),
                   plane_value(image, 3, x, y)};
}

/* ---- Writing ---- */

INLINE void put_bytes(Field image, Cell cell, vec4 value) {
    const bits red_blue = pack_byte(value.x) | pack_byte(value.z) << 16;
    const bits word = (image.surface.bgra ? red_blue << 16 | red_blue >> 16 : red_blue) | pack_byte(value.y) << 8 |
                      pack_byte(value.w) << 24;
    char *to = address_of(image, 0, cell.x, cell.y);
    if (__builtin_expect(cell.x + LANES <= cell.width, 1)) {
        store_lanes(to, (real)word);
    } else { /* a host's pixels have no padding to spill into */
        const bits last = word;
        memcpy(to, &last, sizeof(uint32_t) * (size_t)(cell.width - cell.x));
    }
}

INLINE void put_plane(Field image, int plane, Cell cell, real value) {
    if (plane < plane_count(image.format)) store_lanes(address_of(image, plane, cell.x, cell.y), value);
}

INLINE void put_vec4(Field image, Cell cell, vec4 value) {
    if (image.format == RGBA8) {
        put_bytes(image, cell, value);
    } else if (image.format == F16x4) {
        store_interleaved(address_of(image, 0, cell.x, cell.y), (real)pack_halves(value.x, value.y),
                          (real)pack_halves(value.z, value.w));
    } else {
        put_plane(image, 0, cell, value.x), put_plane(image, 1, cell, value.y);
        put_plane(image, 2, cell, value.z), put_plane(image, 3, cell, value.w);
    }
}

INLINE void put_vec2(Field image, Cell cell, vec2 value) { put_vec4(image, cell, vec4(value.x, value.y, 0.0f, 0.0f)); }
INLINE void put_real(Field image, Cell cell, real value) { put_vec4(image, cell, vec4(value, 0.0f, 0.0f, 0.0f)); }

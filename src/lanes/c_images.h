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

#define may_be_near(list) ((void)(list), true)

#define centre() cell_centre(cell)
#define width_of(image) ((image).surface.width)
#define height_of(image) ((image).surface.height)
#define at(image, dx, dy) load_packet(image, cell.x + (dx), cell.y + (dy))

#define in_row(image, y) load_packet(image, cell.x, y)
#define tiled(image, dx, dy) \
    load_packet(image, (cell.x + (dx)) & (width_of(image) - 1), (cell.y + (dy)) & (height_of(image) - 1))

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

/* A cell's words, one from each plane, as channels that still need `in_units`. */
INLINE vec4 unpacked(Field image, vec4 words) {
    if (is_halves(image.format)) return unpack_halves(words.x, words.y);
    return image.format == RGBA8 ? unpack_bytes(words.x) : words;
}

INLINE vec4 in_units(Field image, vec4 raw) {
    if (!is_packed(image.format)) return raw;
    const vec4 unit = image.format == RGBA8 ? BYTE_UNITS : vec4(HALF_REBIAS, HALF_REBIAS, HALF_REBIAS, HALF_REBIAS);
    return vec4(raw.x * unit.x, raw.y * unit.y, raw.z * unit.z, raw.w * unit.w);
}

/* ---- Reading along a row ---- */

/* The packed formats are the large images, which live outside the cache. Rows are too short, and read in too many
 * bursts, for a processor to see what comes next by itself. */
INLINE void prefetch(Field image, int x, int y) {
    if (is_packed(image.format)) __builtin_prefetch(address_of(image, 0, x, y), 0, 2);
    if (image.format == F16x4) __builtin_prefetch(address_of(image, 1, x, y), 0, 2);
}

INLINE real load_plane(Field image, int plane, int x, int y) {
    return plane < plane_count(image.format) ? load_lanes(address_of(image, plane, x, y)) : wide(0.0f);
}

INLINE vec4 load_words(Field image, int x, int y) {
    return vec4(load_plane(image, 0, x, y), load_plane(image, 1, x, y), load_plane(image, 2, x, y),
                load_plane(image, 3, x, y));
}

INLINE vec4 load_packet(Field image, int x, int y) { return in_units(image, unpacked(image, load_words(image, x, y))); }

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
    prefetch(image, cell.x, cell.y + 1);
    if (image.format == RGBA8) {
        put_bytes(image, cell, value);
    } else if (is_halves(image.format)) {
        put_plane(image, 0, cell, (real)pack_halves(value.x, value.y));
        put_plane(image, 1, cell, (real)pack_halves(value.z, value.w));
    } else {
        put_plane(image, 0, cell, value.x), put_plane(image, 1, cell, value.y);
        put_plane(image, 2, cell, value.z), put_plane(image, 3, cell, value.w);
    }
}

INLINE void put_vec2(Field image, Cell cell, vec2 value) { put_vec4(image, cell, vec4(value.x, value.y, 0.0f, 0.0f)); }
INLINE void put_real(Field image, Cell cell, real value) { put_vec4(image, cell, vec4(value, 0.0f, 0.0f, 0.0f)); }

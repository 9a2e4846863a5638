/* The vocabulary on a GPU: one lane to an invocation. The C preprocessor expands this at build time, and
 * device/gl_source.c later defines IS_COMPUTE, IS_SOFTWARE and MAY_HAVE_ITEMS for each program. */
#pragma once

#define INLINE
#define real float
#define bits uint
#define mask bool
#define Entry vec4
#define Field highp sampler2D
#define MAKE(type, ...) type(__VA_ARGS__)

#define PARAMETER(role, format, name) , PARAMETER_##role name
#define PARAMETER_INPUT Field
#define PARAMETER_FILTERED Field
#define PARAMETER_SPARSE Field
#define PARAMETER_STRETCHED vec4
#define PARAMETER_OUTPUT out vec4
#define KERNEL(name, Params, ...) void name##_cell(Cell cell, Params params EACH(PARAMETER, __VA_ARGS__))

#define STAGED_KERNEL KERNEL
#define WORK(Type) Type work
#define STAGE(n)

#define wide(x) (x)
#define to_float(i) float(i)
#define to_unsigned(i) uint(i)
#define to_int(x) int(x)
#define to_bits(x) uint(int(x))
#define from_bits(x) float(x)
#define choose(condition, yes, no) ((condition) ? (yes) : (no))
#define both(a, b) ((a) && (b))
#define either(a, b) ((a) || (b))

#define any_lane(condition) (condition)
#define float_bits floatBitsToUint
#define bits_float uintBitsToFloat
#define rough_inverse(x) (1.0 / (x))
#define rough_inversesqrt inversesqrt

struct Cell {
    int x, y, width, height;
    vec2 middle, per_cell; /* in cells; a cell's sides in texture coordinates */
};
struct Quad {
    vec4 top_left, top_right, bottom_left, bottom_right;
    float across, down;
};

#define centre() cell.middle
#define width_of(image) textureSize(image, 0).x
#define height_of(image) textureSize(image, 0).y
#define texel(image, x, y) fetch(image, ivec2(x, y))
#define at(image, dx, dy) neighbour(image, cell, ivec2(dx, dy))
#define cell_along(image, corner, dx, dy) cell_from(image, per_cell_of(image), corner, ivec2(dx, dy))
#define in_row(image, y) texel(image, cell.x, y)
#define tiled(image, dx, dy) fetch(image, ivec2(cell.x + (dx), cell.y + (dy)) & (textureSize(image, 0) - 1))
#define stretched(name) name
#define may_be_near(list) MAY_HAVE_ITEMS
#define Spot vec2
#define spot_in(image, p) (p)
#define quad_near(image, p) quad_at(image, cell.per_cell, p)
#define sample_near(image, p) interpolate(quad_near(image, p))
#define filtered_near(image, p) textureLod(image, (p)*cell.per_cell, 0.0)
#define filtered_on filtered_at
#define among_eight(image, x, y, which) texel(image, (x) + int(which), y)

vec4 choose_channels(bool condition, vec4 yes, vec4 no) { return condition ? yes : no; }
vec4 mix_channels(vec4 a, vec4 b, float t) { return a + (b - a) * t; }
float off_whole(float x) { return x - roundEven(x); }

void put(out vec4 image, float value) { image = vec4(value, 0.0, 0.0, 0.0); }
void put(out vec4 image, vec2 value) { image = vec4(value, 0.0, 0.0); }
void put(out vec4 image, vec4 value) { image = value; }

/* ---- Single cells. A compute shader indexes a buffer; a fragment shader lets the sampler repeat the edges. ---- */

vec2 per_cell_of(Field image) { return 1.0 / vec2(textureSize(image, 0)); }

/* llvmpipe checks texelFetch's bounds so slowly that sampling is twice as fast. */
vec4 fetch(Field image, ivec2 xy) {
    if (IS_SOFTWARE && !IS_COMPUTE) return textureLod(image, (vec2(xy) + 0.5) * per_cell_of(image), 0.0);
    return texelFetch(image, xy, 0);
}

vec4 entry(Field list, int i) { return texel(list, uint(i) % uint(LIST_WIDTH), uint(i) / uint(LIST_WIDTH)); }

vec4 neighbour(Field image, Cell cell, ivec2 offset) {
    if (!IS_COMPUTE) return textureLod(image, (cell.middle + vec2(offset)) * cell.per_cell, 0.0);
    ivec2 i = ivec2(cell.x, cell.y) + offset;
    if (offset.x != 0) i.x = offset.x < 0 ? max(i.x, 0) : min(i.x, cell.width - 1);
    if (offset.y != 0) i.y = offset.y < 0 ? max(i.y, 0) : min(i.y, cell.height - 1);
    return texelFetch(image, i, 0);
}

/* `corner` is in whole numbers, and may lie anywhere. */
vec4 cell_from(Field image, vec2 per_cell, vec2 corner, ivec2 offset) {
    if (!IS_COMPUTE) return textureLod(image, (corner + (vec2(offset) + 0.5)) * per_cell, 0.0);
    return texelFetch(image, clamp(ivec2(corner) + offset, ivec2(0), textureSize(image, 0) - 1), 0);
}

vec4 cell_at(Field image, vec2 p) { return cell_from(image, per_cell_of(image), p, ivec2(0)); }

/* ---- Between cells, by hand: texture units weigh with eight bits, and many cannot filter 32-bit floats at all ---- */

Quad quad_at(Field image, vec2 per_cell, vec2 p) {
    vec2 corner = floor(p - 0.5), past = p - 0.5 - corner;
    return Quad(cell_from(image, per_cell, corner, ivec2(0, 0)), cell_from(image, per_cell, corner, ivec2(1, 0)),
                cell_from(image, per_cell, corner, ivec2(0, 1)), cell_from(image, per_cell, corner, ivec2(1, 1)),
                past.x, past.y);
}

vec4 interpolate(Quad q) {
    return mix_channels(mix_channels(q.top_left, q.top_right, q.across),
                        mix_channels(q.bottom_left, q.bottom_right, q.across), q.down);
}

vec4 sample_at(Field image, vec2 p) { return interpolate(quad_at(image, per_cell_of(image), p)); }
vec4 filtered_at(Field image, vec2 p) { return textureLod(image, p * per_cell_of(image), 0.0); }

/* The entry point reads STRETCHED inputs with one of these, by their format. */
vec4 stretch_exactly(Field image, Cell cell) {
    return sample_at(image, cell.middle * cell.per_cell * vec2(textureSize(image, 0)));
}
vec4 stretch_filtered(Field image, Cell cell) { return textureLod(image, cell.middle * cell.per_cell, 0.0); }

/* Drivers may truncate what they store as halves, and fields would then fade faster than on a CPU. */
vec4 rounded_to_half(vec4 value) { return uintBitsToFloat((floatBitsToUint(value) + 0x1000u) & 0xFFFFE000u); }

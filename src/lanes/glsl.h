/* The vocabulary on a GPU: one lane to an invocation. The C preprocessor expands this at build time. */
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
};
struct Quad {
    vec4 top_left, top_right, bottom_left, bottom_right;
    float across, down;
};

#define centre() (vec2(cell.x, cell.y) + 0.5)
#define width_of(image) textureSize(image, 0).x
#define height_of(image) textureSize(image, 0).y
#define texel(image, x, y) texelFetch(image, ivec2(x, y), 0)
#define at(image, dx, dy) texelFetch(image, clamped(cell, ivec2(dx, dy)), 0)

#define in_row(image, y) texel(image, cell.x, y)
#define tiled(image, dx, dy) texelFetch(image, ivec2(cell.x + (dx), cell.y + (dy)) & (textureSize(image, 0) - 1), 0)
#define stretched(name) name
#define Spot vec2
#define spot_in(image, p) (p)
#define quad_near(image, p) quad_at(image, ivec2(cell.width, cell.height), p)
#define sample_near(image, p) interpolate(quad_near(image, p))
#define filtered_near(image, p) textureLod(image, (p) / vec2(cell.width, cell.height), 0.0)
#define sample_along sample_at
#define filtered_on filtered_at
#define among_eight(image, x, y, which) texel(image, (x) + int(which), y)

vec4 choose_channels(bool condition, vec4 yes, vec4 no) { return condition ? yes : no; }
vec4 mix_channels(vec4 a, vec4 b, float t) { return a + (b - a) * t; }
float off_whole(float x) { return x - floor(x + 0.5); }

void put(out vec4 image, float value) { image = vec4(value, 0.0, 0.0, 0.0); }
void put(out vec4 image, vec2 value) { image = vec4(value, 0.0, 0.0); }
void put(out vec4 image, vec4 value) { image = value; }

ivec2 clamped(Cell cell, ivec2 offset) {
    ivec2 i = ivec2(cell.x, cell.y) + offset;
    if (offset.x != 0) i.x = offset.x < 0 ? max(i.x, 0) : min(i.x, cell.width - 1);
    if (offset.y != 0) i.y = offset.y < 0 ? max(i.y, 0) : min(i.y, cell.height - 1);
    return i;
}

vec4 entry(Field list, int i) { return texel(list, uint(i) % uint(LIST_WIDTH), uint(i) / uint(LIST_WIDTH)); }

Quad quad_at(Field image, ivec2 size, vec2 p) {
    vec2 q = clamp(p - 0.5, vec2(0.0), vec2(size - 1));
    ivec2 low = clamp(ivec2(q), ivec2(0), size - 1), high = min(low + 1, size - 1); /* safe even for NaN */
    return Quad(texel(image, low.x, low.y), texel(image, high.x, low.y), texel(image, low.x, high.y),
                texel(image, high.x, high.y), q.x - float(low.x), q.y - float(low.y));
}

vec4 interpolate(Quad q) {
    return mix_channels(mix_channels(q.top_left, q.top_right, q.across),
                        mix_channels(q.bottom_left, q.bottom_right, q.across), q.down);
}

/* By hand: texture units weigh with eight bits, and many cannot filter 32-bit floats at all. */
vec4 sample_at(Field image, vec2 p) { return interpolate(quad_at(image, textureSize(image, 0), p)); }
vec4 filtered_at(Field image, vec2 p) { return textureLod(image, p / vec2(textureSize(image, 0)), 0.0); }

/* The entry point reads STRETCHED inputs with one of these, by their format. */
vec4 stretch_exactly(Field image, vec2 unit_position) {
    return sample_at(image, unit_position * vec2(textureSize(image, 0)));
}
vec4 stretch_filtered(Field image, vec2 unit_position) { return textureLod(image, unit_position, 0.0); }

/* Drivers may truncate what they store as halves, and fields would then fade faster than on a CPU. */
vec4 rounded_to_half(vec4 value) { return uintBitsToFloat((floatBitsToUint(value) + 0x1000u) & 0xFFFFE000u); }

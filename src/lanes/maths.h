/* Mathematics that kernels share, itself written in the vocabulary. C has no operators on structs, hence the names. */
#pragma once

#define LOG2_E 1.442695f

INLINE real square(real x) { return x * x; }
INLINE real cube(real x) { return x * x * x; }
INLINE real saturate(real x) { return clamp(x, 0.0f, 1.0f); }
INLINE real decay(real x) { return exp2(-LOG2_E * x); }
INLINE real length2(real x, real y) { return x * x + y * y; }
INLINE real rough_sqrt(real x) { return x * rough_inversesqrt(x + 1e-12f); }

/* 0 at `from` and 1 at `to`, which may lie either way round. */
INLINE real rise(float from, float to, real x) {
    float slope = 1.0f / (to - from);
    return saturate(x * slope - from * slope);
}

INLINE real eased(real t) { return t * t * (3.0f - 2.0f * t); }
INLINE real ease(float from, float to, real x) { return eased(rise(from, to, x)); }

/* 1 at 0 and a quarter at 1, with long tails. */
INLINE real bell(real x) { return square(rough_inverse(1.0f + x * x)); }

/* Period 1, from -0.25 at whole numbers to 0.25 between them. */
INLINE real zigzag(real x) { return abs(off_whole(x)) - 0.25f; }

/* The sine of an angle given in turns, good to five digits. */
INLINE real sine(real turns) {
    real x = zigzag(turns + 0.25f), x2 = x * x;
    return x * (6.283164f + x2 * (-41.33714f + x2 * (81.34077f - x2 * 70.99343f)));
}

INLINE real cosine(real turns) { return sine(turns + 0.25f); }

INLINE vec3 rgb(Rgb colour) { return vec3(colour.r, colour.g, colour.b); }
INLINE vec3 xyz(vec4 v) { return vec3(v.x, v.y, v.z); }
INLINE vec3 add(vec3 a, vec3 b) { return vec3(a.x + b.x, a.y + b.y, a.z + b.z); }
INLINE vec3 subtract(vec3 a, vec3 b) { return vec3(a.x - b.x, a.y - b.y, a.z - b.z); }
INLINE vec3 multiply(vec3 a, vec3 b) { return vec3(a.x * b.x, a.y * b.y, a.z * b.z); }
INLINE vec3 scale(vec3 v, real k) { return vec3(v.x * k, v.y * k, v.z * k); }
INLINE vec3 add_scaled(vec3 a, vec3 b, real k) { return add(a, scale(b, k)); }
INLINE vec3 blend(vec3 a, vec3 b, real t) { return add_scaled(a, subtract(b, a), t); }
INLINE vec3 unit(vec3 v) { return scale(v, 1.0f / sqrt(dot(v, v) + 1e-20f)); }

/* This cell's centre in an image of any size, for a kernel that reads it too seldom to declare it STRETCHED. */
INLINE vec2 same_place(Field image, Cell cell) {
    return vec2(centre().x * (to_float(width_of(image)) / to_float(cell.width)),
                centre().y * (to_float(height_of(image)) / to_float(cell.height)));
}

INLINE float short_side_of(Cell cell) { return to_float(cell.width < cell.height ? cell.width : cell.height); }

INLINE vec3 ramp(Field image, real position) {
    bits which = to_bits(position);
    return blend(xyz(among_eight(image, 0, 0, which)), xyz(among_eight(image, 1, 0, which)),
                 position - from_bits(which));
}

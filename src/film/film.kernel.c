#include "film/film_kernels.h"

#include "film/film.h"

KERNEL(enlarge, NoParams, STRETCHED(RGBA8, sketch), OUT(RGBA8, picture)) { put(picture, stretched(sketch)); }

KERNEL(clear_pairs, NoParams, OUT(F16x2, image)) { put(image, wide(0.0f)); }
KERNEL(resample_pairs, NoParams, STRETCHED(F16x2, old), OUT(F16x2, image)) { put(image, stretched(old)); }
KERNEL(resample_halves, NoParams, STRETCHED(F16x4, old), OUT(F16x4, image)) { put(image, stretched(old)); }
KERNEL(resample_floats, NoParams, STRETCHED(F32x4, old), OUT(F32x4, image)) { put(image, stretched(old)); }

KERNEL(blend_pairs, BlendParams, IN(F16x2, from), STRETCHED(F16x2, to), OUT(F16x2, image)) {
    put(image, mix_channels(at(from, 0, 0), stretched(to), wide(params.share)));
}

KERNEL(blend_halves, BlendParams, IN(F16x4, from), STRETCHED(F16x4, to), OUT(F16x4, image)) {
    put(image, mix_channels(at(from, 0, 0), stretched(to), wide(params.share)));
}

#include "film/film_kernels.h"

#include "film/film.h"

KERNEL(enlarge, NoParams, STRETCHED(RGBA8, sketch), OUT(RGBA8, picture)) { put(picture, stretched(sketch)); }

KERNEL(clear_halves, NoParams, OUT(F16x4, image)) { put(image, wide(0.0f)); }
KERNEL(clear_floats, NoParams, OUT(F32x4, image)) { put(image, wide(0.0f)); }
KERNEL(resample_halves, NoParams, STRETCHED(F16x4, old), OUT(F16x4, image)) { put(image, stretched(old)); }
KERNEL(resample_floats, NoParams, STRETCHED(F32x4, old), OUT(F32x4, image)) { put(image, stretched(old)); }

KERNEL(blend_halves, BlendParams, IN(F16x4, from), STRETCHED(F16x4, to), OUT(F16x4, image)) {
    put(image, mix_channels(at(from, 0, 0), stretched(to), wide(params.share)));
}

KERNEL(blend_floats, BlendParams, IN(F32x4, from), STRETCHED(F32x4, to), OUT(F32x4, image)) {
    put(image, mix_channels(at(from, 0, 0), stretched(to), wide(params.share)));
}

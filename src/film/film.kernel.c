#include "film/film_kernels.h"

#include "film/film.h"

KERNEL(enlarge, NoParams, STRETCHED(RGBA8, sketch), OUT(RGBA8, picture)) { put(picture, stretched(sketch)); }

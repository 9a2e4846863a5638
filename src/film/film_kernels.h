/* Whole passes that both scenes share. */
#pragma once

#include "film/film_params.h"

STRUCT(BlendParams) { float share; };

DECLARE_KERNEL(enlarge)
DECLARE_KERNEL(blend_pairs)
DECLARE_KERNEL(blend_halves)
DECLARE_KERNEL(clear_pairs)
DECLARE_KERNEL(resample_pairs)
DECLARE_KERNEL(resample_halves)
DECLARE_KERNEL(resample_floats)

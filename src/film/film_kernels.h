/* Whole passes that both scenes share. */
#pragma once

#include "film/film_params.h"

STRUCT(BlendParams) { float share; };

DECLARE_KERNEL(enlarge)
DECLARE_KERNEL(blend_halves)
DECLARE_KERNEL(blend_floats)
DECLARE_KERNEL(clear_halves)
DECLARE_KERNEL(clear_floats)
DECLARE_KERNEL(resample_halves)
DECLARE_KERNEL(resample_floats)

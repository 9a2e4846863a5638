/* The pressure solver's kernels: laplacian(solution) = rhs, in the finest grid's cells, with no flow through walls. */
#pragma once

#include "lanes/shared.h"

/* Averaging and interpolating both blur. Taking this share of a sweep from each coarse solution undoes that. */
#define SHARPENING 0.275f

#define TERMS 16

STRUCT(LevelParams) { float finest_width, finest_height; };
STRUCT(TransformParams) { int solving; };
STRUCT(JacobiParams) { int from_zero; };

DECLARE_KERNEL(jacobi)
DECLARE_KERNEL(coarsen)
DECLARE_KERNEL(transform_across)
DECLARE_KERNEL(transform_down)
DECLARE_KERNEL(refine)
DECLARE_KERNEL(smooth_gently)
DECLARE_KERNEL(smooth_boldly)

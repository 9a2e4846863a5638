/* The kernel vocabulary: the part of C that is also GLSL ES 3.00. docs/code.md has the rules.
 *
 * A kernel fills one cell of its outputs. On a CPU it is called for a packet of neighbouring cells in a row, so:
 *   real, bits, mask    hold one value for each cell; vec2, vec3 and vec4 are made of reals
 *   float, int, Entry   are the same for the whole packet, and may steer `if` and `for`
 *
 *   KERNEL(name, ParamsType, IN(format, a), OUT(format, b)) { ... }
 *                            a body that sees `params`, `cell` and its images. Besides IN, an input may be:
 *       FILTERED             a packed image, for filtered_at and its kin alone
 *       STRETCHED            of any size, and laid over the whole output, for `stretched` alone
 *       SPARSE               TILES that are mostly empty, and likewise laid over it; a kernel has one at most
 *   STAGED_KERNEL(...) { WORK(Type); STAGE(0) { ... } STAGE(1) { ... } }
 *                            the same in up to eight parts, which share only `work`: faster on a CPU, if it is long
 *
 *   centre()                 this cell's centre, in cells from the top left; cell.width and cell.height are the size
 *   put(image, value)        writes a real, vec2 or vec4 to this cell
 *   at(image, dx, dy)        a cell up to two away, in an image of the output's size; the edges repeat
 *   in_row(image, y)         this cell's column in any row
 *   tiled(image, dx, dy)     a cell of a repeating image: sides a power of two, dx a multiple of 16
 *   cell_at(image, corner)   any cell, by whole numbers
 *   cell_along(image, corner, dx, dy)    the same up to two away, where the corners run rightward along one row: a cell
 *                            at a time at most, or two in an image wider than the output
 *   sample_at(image, p)      bilinear, at p in the image's own cells
 *   filtered_at(image, p)    the same, where a GPU's own coarser weights will do
 *   spot_in(image, p)        the first half of that, for filtered_on(image, spot) to finish in a later stage
 *   sample_near, filtered_near    the same in an image of the output's size, where neighbours read near each other
 *   quad_near(image, p)      the four cells themselves
 *   stretched(image)         bilinear, at this cell's place
 *   among_eight(image, x, y, which)    one of the eight cells from (x, y) on
 *   ramp(image, position)    linear along a row of nine cells, from 0 to 7
 *   texel(image, x, y), entry(list, i)    one value for the whole packet
 *
 *   choose(mask, yes, no), both, either    stand in for ?:, && and ||
 *   any_lane(mask)           may only skip work: a cell must not depend on which others share its packet
 *   may_be_near(tiles)       likewise: it is false only away from all their items */
#pragma once

#include "lanes/shared.h"

/* Applies `apply` to each of up to twelve parenthesised argument lists. */
#define EACH(apply, ...) EACH_PICK(__VA_ARGS__, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)(apply, __VA_ARGS__)
#define EACH_PICK(a, b, c, d, e, f, g, h, i, j, k, l, count, ...) EACH_##count
#define EACH_1(apply, last) apply last
#define EACH_2(apply, first, ...) apply first EACH_1(apply, __VA_ARGS__)
#define EACH_3(apply, first, ...) apply first EACH_2(apply, __VA_ARGS__)
#define EACH_4(apply, first, ...) apply first EACH_3(apply, __VA_ARGS__)
#define EACH_5(apply, first, ...) apply first EACH_4(apply, __VA_ARGS__)
#define EACH_6(apply, first, ...) apply first EACH_5(apply, __VA_ARGS__)
#define EACH_7(apply, first, ...) apply first EACH_6(apply, __VA_ARGS__)
#define EACH_8(apply, first, ...) apply first EACH_7(apply, __VA_ARGS__)
#define EACH_9(apply, first, ...) apply first EACH_8(apply, __VA_ARGS__)
#define EACH_10(apply, first, ...) apply first EACH_9(apply, __VA_ARGS__)
#define EACH_11(apply, first, ...) apply first EACH_10(apply, __VA_ARGS__)
#define EACH_12(apply, first, ...) apply first EACH_11(apply, __VA_ARGS__)

#define IN(format, name) (INPUT, format, name)
#define FILTERED(format, name) (FILTERED, format, name)
#define STRETCHED(format, name) (STRETCHED, format, name)
#define SPARSE(format, name) (SPARSE, format, name)
#define OUT(format, name) (OUTPUT, format, name)

#ifdef LANES_GLSL
#include "lanes/glsl.h"
#else
#include "lanes/c_kernel.h"
#endif

#include "lanes/maths.h"

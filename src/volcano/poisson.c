#include "volcano/poisson.h"

#include <stdlib.h>

#include "volcano/poisson_kernels.h"

/* Few enough to solve exactly. On a GPU that takes the place of several levels, each of four launches. A short
 * side is not halved either, since rounding it up would leave its cells far from square. */
enum { COARSEST_CELLS = 8192, COARSEST_SIDE = 40, ACROSS = 0, DOWN = 1 };

static double cosine_mode(int mode, int cell, int cells) {
    return sqrt((mode ? 2.0 : 1.0) / cells) * cos(0.5 * TAU * mode * (cell + 0.5) / cells);
}

static double eigenvalue(int mode, int cells, int finest_cells) {
    return -pow(2 * sin(0.25 * TAU * mode / cells) * cells / finest_cells, 2);
}

static void load_transform(Image **matrix, Device *device, int cells, bool to_modes, float *values) {
    const int rows = divide_up(cells, TERMS) * TERMS / 4;
    for (int k = 0; k < 4 * rows; k++)
        for (int i = 0; i < cells; i++)
            values[(k / 4 * cells + i) * 4 + k % 4] =
                k >= cells ? 0 : (float)(to_modes ? cosine_mode(i, k, cells) : cosine_mode(k, i, cells));
    device_fit(device, matrix, F32x4, cells, rows);
    device_upload(device, *matrix, values, rows);
}

/* The inverse of the Laplacian, which leaves out the constant mode. */
static void load_gains(Poisson *poisson, Device *device, int width, int height, int columns, int rows, float *values) {
    const double diagonal = 2 * (pow((double)width / columns, 2) + pow((double)height / rows, 2));
    const double sharpening = width == columns ? 0 : SHARPENING / diagonal;
    values[0] = 0;
    for (int i = 1; i < width * height; i++)
        values[i] =
            (float)(1 / (eigenvalue(i % width, width, columns) + eigenvalue(i / width, height, rows)) - sharpening);
    device_fit(device, &poisson->gains, F32, width, height);
    device_upload(device, poisson->gains, values, height);
}

void poisson_fit(Poisson *poisson, Device *device, int columns, int rows) {
    int width = columns, height = rows;
    for (poisson->level_count = 1;; poisson->level_count++) {
        Level *level = &poisson->levels[poisson->level_count - 1];
        if (poisson->level_count > 1) device_fit(device, &level->rhs, F32, width, height);
        device_fit(device, &level->solution, F32, width, height);
        device_fit(device, &level->spare, F32, width, height);
        if (width * height <= COARSEST_CELLS || min_int(width, height) <= COARSEST_SIDE) break;
        width = divide_up(width, 2);
        height = divide_up(height, 2);
    }
    const size_t longest = (size_t)max_int(width, height);
    float *values = calloc(longest * (longest + TERMS), sizeof *values);
    if (!values) {
        device_fail(device, MOLTEN_NO_MEMORY, "out of memory");
        return;
    }
    for (int axis = ACROSS; axis <= DOWN; axis++) {
        load_transform(&poisson->to_modes[axis], device, axis == ACROSS ? width : height, true, values);
        load_transform(&poisson->from_modes[axis], device, axis == ACROSS ? width : height, false, values);
    }
    load_gains(poisson, device, width, height, columns, rows, values);
    free(values);
}

static void solve_exactly(const Poisson *poisson, Device *device, const Level *level) {
    RUN(device, transform_across, &(NoParams){0}, level->rhs, poisson->to_modes[ACROSS], level->spare);
    RUN(device, transform_down, &(TransformParams){true}, level->spare, poisson->to_modes[DOWN], poisson->gains,
        level->solution);
    RUN(device, transform_down, &(TransformParams){false}, level->solution, poisson->from_modes[DOWN], poisson->gains,
        level->spare);
    RUN(device, transform_across, &(NoParams){0}, level->spare, poisson->from_modes[ACROSS], level->solution);
}

Image *poisson_multigrid(Poisson *poisson, Device *device, Image *rhs) {
    Level *levels = poisson->levels;
    if (!rhs) return NULL; /* the device has run out of memory */
    const LevelParams params = {(float)rhs->width, (float)rhs->height};
    const int coarsest = poisson->level_count - 1;
    levels[0].rhs = rhs;
    for (int i = 1; i <= coarsest; i++) RUN(device, coarsen, &(NoParams){0}, levels[i - 1].rhs, levels[i].rhs);
    solve_exactly(poisson, device, &levels[coarsest]);
    for (int i = coarsest - 1; i >= 0; i--) {
        RUN(device, refine, &params, levels[i].rhs, levels[i + 1].solution, levels[i].solution);
        RUN(device, smooth_boldly, &params, levels[i].rhs, levels[i].solution, levels[i].spare);
        RUN(device, smooth_gently, &params, levels[i].rhs, levels[i].spare, levels[i].solution);
    }
    return levels[0].solution;
}

Image *poisson_jacobi(Poisson *poisson, Device *device, Image *rhs, int sweeps) {
    Level *level = &poisson->levels[0];
    for (int sweep = 0; sweep < sweeps; sweep++) {
        RUN(device, jacobi, &(JacobiParams){sweep == 0}, rhs, level->solution, level->spare);
        swap_images(&level->solution, &level->spare);
    }
    return level->solution;
}

#include "volcano/poisson.h"

#include <stdlib.h>

#include "volcano/poisson_kernels.h"

/* Few enough to solve exactly. A short side is not halved either, since rounding it up would leave its cells far from
 * square. */
enum { COARSEST_CELLS = 2048, COARSEST_SIDE = 40 };

/* What each level adds to the solution that the next gives it, or to the exact one, in the areas of its own cells.
 * bench/fit_stencils.py finds the weights that leave the least divergence. */
static const Stencil FINEST = {-0.3351F, -0.0991F, -0.0441F, -0.0213F, -0.0097F};
static const Stencil MIDDLE = {-0.1761F, -0.1308F, -0.0487F, -0.0114F, -0.0106F};
static const Stencil COARSEST = {0.166F, -0.0298F, -0.0048F, 0.0128F, 0};

static double cell_area(const Image *level, int columns, int rows) {
    return 2 / (pow((double)level->width / columns, 2) + pow((double)level->height / rows, 2));
}

static double cosine_mode(int mode, int cell, int cells) {
    return sqrt((mode ? 2.0 : 1.0) / cells) * cos(0.5 * TAU * mode * (cell + 0.5) / cells);
}

static void load_transform(Image **matrix, Device *device, int cells, bool to_modes, float *values) {
    const int rows = divide_up(cells, TERMS_PER_TURN) * TERMS_PER_TURN / 4;
    for (int k = 0; k < 4 * rows; k++)
        for (int i = 0; i < cells; i++)
            values[(k / 4 * cells + i) * 4 + k % 4] =
                k >= cells ? 0 : (float)(to_modes ? cosine_mode(i, k, cells) : cosine_mode(k, i, cells));
    device_fit(device, matrix, F32x4, cells, rows);
    device_upload(device, *matrix, values, rows);
}

/* From right-hand side to solution, for a wave of these radians a cell. The constant is left out. */
static double gain_of(const Image *level, int columns, int rows, double x, double y) {
    if (x == 0 && y == 0) return 0;
    const double laplacian =
        -pow(2 * sin(x / 2) * level->width / columns, 2) - pow(2 * sin(y / 2) * level->height / rows, 2);
    const double stencil = COARSEST.centre + 2 * COARSEST.side * (cos(x) + cos(y)) +
                           4 * COARSEST.diagonal * cos(x) * cos(y) + 2 * COARSEST.far_side * (cos(2 * x) + cos(2 * y));
    return 1 / laplacian + (level->width < columns ? stencil * cell_area(level, columns, rows) : 0);
}

/* `sums` starts as zeros, two rows more than the level. */
static void load_effects(Poisson *poisson, Device *device, int columns, int rows, double *sums, float *values) {
    const Image *level = poisson->modes;
    const int width = level->width, height = level->height;
    for (int mode = 0; mode < height; mode++) {
        const double y = 0.5 * TAU * mode / height, share = (mode ? 1.0 : 0.5) / height;
        double *gains = sums + (ptrdiff_t)(height + 1) * width;
        for (int x = 0; x < width; x++) gains[x] = share * gain_of(level, columns, rows, 0.5 * TAU * x / width, y);
        for (int apart = 0; apart <= height; apart++) {
            const double wave = cos(y * apart);
            for (int x = 0; x < width; x++) sums[apart * width + x] += gains[x] * wave;
        }
    }
    for (int apart = 0; apart < 2 * height; apart++)
        for (int x = 0; x < width; x++)
            values[apart * width + x] = (float)sums[min_int(apart, 2 * height - apart) * width + x];
    device_fit(device, &poisson->effects, F32, width, 2 * height);
    device_upload(device, poisson->effects, values, 2 * height);
}

void poisson_fit(Poisson *poisson, Device *device, int columns, int rows) {
    int width = columns, height = rows;
    poisson->level_count = 1;
    while (width * height > COARSEST_CELLS && min_int(width, height) > COARSEST_SIDE) {
        width = divide_up(width, 2);
        height = divide_up(height, 2);
        Level *level = &poisson->levels[poisson->level_count++];
        device_fit(device, &level->rhs, F32, width, height);
        device_fit(device, &level->solution, F32, width, height);
    }
    for (int i = poisson->level_count; i < MAX_LEVELS; i++) {
        device_release(device, &poisson->levels[i].rhs);
        device_release(device, &poisson->levels[i].solution);
    }
    device_fit(device, &poisson->modes, F32, width, height);
    device_fit(device, &poisson->solved_modes, F32, width, height);
    float *values = calloc((size_t)width * (size_t)max_int(width + TERMS_PER_TURN, 2 * height), sizeof *values);
    double *sums = calloc((size_t)width * (size_t)(height + 2), sizeof *sums);
    if (values && sums && !device_has_failed(device)) {
        load_transform(&poisson->to_modes, device, width, true, values);
        load_transform(&poisson->from_modes, device, width, false, values);
        load_effects(poisson, device, columns, rows, sums, values);
    } else {
        device_fail(device, MOLTEN_NO_MEMORY, "out of memory");
    }
    free(values);
    free(sums);
}

static void coarsen(Device *device, Image *fine, Image *coarse) {
    const CoarsenParams params = {(float)(2 - (double)fine->width / coarse->width),
                                  (float)(2 - (double)fine->height / coarse->height)};
    RUN(device, coarsen, &params, fine, coarse);
}

static void solve_exactly(const Poisson *poisson, Device *device, const Level *level) {
    RUN(device, transform_rows, &(NoParams){0}, level->rhs, poisson->to_modes, poisson->modes);
    RUN(device, solve_columns, &(NoParams){0}, poisson->modes, poisson->effects, poisson->solved_modes);
    RUN(device, transform_rows, &(NoParams){0}, poisson->solved_modes, poisson->from_modes, level->solution);
}

static void refine(Device *device, const Level *level, Image *coarse, Stencil s, float area) {
    const RefineParams params = {
        {area * s.centre, area * s.side, area * s.diagonal, area * s.far_side, area * s.knight},
        (float)((double)coarse->width / level->rhs->width - 0.5),
        (float)((double)coarse->height / level->rhs->height - 0.5)};
    RUN(device, refine, &params, level->rhs, coarse, level->solution);
}

void poisson_multigrid(Poisson *poisson, Device *device, Image *rhs, Image *solution) {
    if (device_has_failed(device)) return; /* some levels may be missing */
    Level *levels = poisson->levels;
    const int coarsest = poisson->level_count - 1;
    levels[0] = (Level){rhs, solution};
    for (int i = 1; i <= coarsest; i++) coarsen(device, levels[i - 1].rhs, levels[i].rhs);
    solve_exactly(poisson, device, &levels[coarsest]);
    for (int i = coarsest - 1; i >= 0; i--)
        refine(device, &levels[i], levels[i + 1].solution, i == 0 ? FINEST : MIDDLE,
               (float)cell_area(levels[i].rhs, rhs->width, rhs->height));
}

void poisson_jacobi(Device *device, Image *rhs, int sweeps, Image **solution, Image **spare) {
    for (int sweep = 0; sweep < sweeps; sweep++) {
        RUN(device, jacobi, &(JacobiParams){sweep == 0}, rhs, *solution, *spare);
        swap_images(solution, spare);
    }
}

#include "volcano/poisson.h"

#include <stdlib.h>

#include "volcano/poisson_kernels.h"

enum { COARSEST_CELLS = 128 }; /* few enough to solve with a dense matrix */

typedef struct {
    float shapes[COARSEST_CELLS][COARSEST_CELLS]; /* the Laplacian's eigenvectors, each of length 1 */
    float responses[COARSEST_CELLS * COARSEST_CELLS];
} Modes;

static double cosine_mode(int mode, int cell, int cells) {
    return sqrt((mode ? 2.0 : 1.0) / cells) * cos(0.5 * TAU * mode * (cell + 0.5) / cells);
}

static double eigenvalue(int mode, int cells, int finest_cells) {
    return -pow(2 * sin(0.25 * TAU * mode / cells) * cells / finest_cells, 2);
}

/* Inverts the coarsest Laplacian through its cosine modes, leaving out the constant one. */
static void find_responses(Modes *modes, int width, int height, int columns, int rows) {
    const int cells = width * height;
    for (int mode = 1; mode < cells; mode++) {
        float *shape = modes->shapes[mode];
        for (int i = 0; i < cells; i++)
            shape[i] =
                (float)(cosine_mode(mode % width, i % width, width) * cosine_mode(mode / width, i / width, height));
        const float gain =
            (float)(1 / (eigenvalue(mode % width, width, columns) + eigenvalue(mode / width, height, rows)));
        for (int source = 0; source < cells; source++)
            for (int i = 0; i < cells; i++) modes->responses[source * cells + i] += gain * shape[source] * shape[i];
    }
    if (width == columns) return;
    const double diagonal = 2 * (pow((double)width / columns, 2) + pow((double)height / rows, 2));
    for (int i = 0; i < cells; i++) modes->responses[i * cells + i] -= (float)(SHARPENING / diagonal);
}

void poisson_fit(Poisson *poisson, Device *device, int columns, int rows) {
    int width = columns, height = rows;
    for (poisson->level_count = 1;; poisson->level_count++) {
        Level *level = &poisson->levels[poisson->level_count - 1];
        if (poisson->level_count > 1) device_fit(device, &level->rhs, F32, width, height);
        device_fit(device, &level->solution, F32, width, height);
        device_fit(device, &level->spare, F32, width, height);
        if (width * height <= COARSEST_CELLS) break;
        width = divide_up(width, 2);
        height = divide_up(height, 2);
    }
    Modes *modes = calloc(1, sizeof *modes);
    if (!modes) {
        device_fail(device, MOLTEN_NO_MEMORY, "out of memory");
        return;
    }
    find_responses(modes, width, height, columns, rows);
    device_fit(device, &poisson->responses, F32, width, width * height * height);
    device_upload(device, poisson->responses, modes->responses, width * height * height);
    free(modes);
}

Image *poisson_multigrid(Poisson *poisson, Device *device, Image *rhs) {
    Level *levels = poisson->levels;
    const LevelParams params = {(float)rhs->width, (float)rhs->height};
    const int coarsest = poisson->level_count - 1;
    levels[0].rhs = rhs;
    for (int i = 1; i <= coarsest; i++) RUN(device, coarsen, &(NoParams){0}, levels[i - 1].rhs, levels[i].rhs);
    RUN(device, solve_exactly, &(NoParams){0}, levels[coarsest].rhs, poisson->responses, levels[coarsest].solution);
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

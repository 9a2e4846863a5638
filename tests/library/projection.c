/* What the pressure solver leaves of the divergence that it meets. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "scene/scene.h"
#include "support/scenes.h"

static double worst_share_left(int grid, double aspect, const char *more) {
    char text[512];
    snprintf(text, sizeof text,
             "volcano; volcano.warm_up=0; volcano.dye_grid=8; volcano.grid=%d; volcano.aspect=%g;"
             "0=erupt 0.02 0.5; 0=fault 0.1 0.1 1 1 0.2; 0.1=erupt 0.6 0.4 5%s",
             grid, aspect, more);
    molten_scene *scene = scene_on(ON_CPU, 8, 8, text);
    double worst = 0;
    for (int step = 1; step <= 16; step++) {
        run_to(scene, step / 60.0);
        const molten_flow flow = flow_of(scene);
        cr_assert(flow.divergence_before > 0 && isfinite(flow.divergence_after));
        worst = fmax(worst, flow.divergence_after / flow.divergence_before);
    }
    molten_destroy(&scene);
    return worst;
}

Test(projection, one_cycle_leaves_a_twentieth_at_any_grid_and_aspect) {
    const int grids[] = {8, 23, 64, 91, 129, 200, 256, 333, 513};
    const double aspects[] = {0.0625, 0.5625, 1, 1.777, 3.556};
    for (size_t g = 0; g < COUNT_OF(grids); g++)
        for (size_t a = grids[g] > 200; a < COUNT_OF(aspects); a++) {
            const double left = worst_share_left(grids[g], aspects[a], "");
            cr_expect(left <= 0.05, "grid %d, aspect %g: %g", grids[g], aspects[a], left);
        }
}

Test(projection, more_cycles_reach_rounding_error) {
    cr_expect_lt(worst_share_left(200, 1.6, "; volcano.solver_iterations=2"), 0.0025);
    cr_expect_lt(worst_share_left(200, 1.6, "; volcano.solver_iterations=6"), 2e-5);
}

Test(projection, jacobi_sweeps_help_but_less) {
    const double few = worst_share_left(128, 1, "; volcano.solver=jacobi");
    cr_expect(few > 0.2 && few < 1, "%g", few);
    cr_expect_lt(worst_share_left(128, 1, "; volcano.solver=jacobi; volcano.solver_iterations=500"), 0.7 * few);
}

#define INSTANT "volcano:plain; volcano.grid=160; volcano.dye_grid=8; volcano.timestep=0.00001"

Test(projection, a_gradient_is_removed) {
    enum { GRID = 160 };
    molten_scene *scene = scene_on(ON_CPU, 8, 8, INSTANT);
    float(*slopes)[2] = calloc((size_t)GRID * GRID, sizeof *slopes);
    for (int y = 0; y < GRID; y++)
        for (int x = 0; x < GRID; x++) {
            const double here = cos(3 * M_PI * (x + 0.5) / GRID) * cos(2 * M_PI * (y + 0.5) / GRID);
            slopes[y * GRID + x][0] =
                (float)(here - cos(3 * M_PI * (x - 0.5) / GRID) * cos(2 * M_PI * (y + 0.5) / GRID));
            slopes[y * GRID + x][1] =
                (float)(here - cos(3 * M_PI * (x + 0.5) / GRID) * cos(2 * M_PI * (y - 0.5) / GRID));
        }
    device_upload(scene->device, scene->volcano->flow.velocity, *slopes, GRID);
    const double before = flow_of(scene).max_speed;
    run_to(scene, 0.00001);
    cr_expect_lt(flow_of(scene).max_speed, 0.01 * before);
    free(slopes);
    molten_destroy(&scene);
}

Test(projection, a_flow_without_divergence_is_left_alone) {
    molten_scene *scene = scene_on(ON_CPU, 8, 8, INSTANT "; volcano.initial=taylor-green");
    const double before = flow_of(scene).kinetic_energy;
    run_to(scene, 0.00001);
    cr_expect_float_eq(flow_of(scene).kinetic_energy / before, 1, 1e-4);
    molten_destroy(&scene);
}

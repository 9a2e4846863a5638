/* The solver against what is known: quick versions of the published flows, and laws that it must keep. */
#include <math.h>
#include <stdio.h>

#include "library/published.h"

Test(flows, cavity_on_the_cpu) {
    cr_expect_lt(cavity_error(ON_CPU, 48, 100, 0.02, 15), 0.015);
    cr_expect_lt(cavity_error(ON_CPU, 64, 1000, 0.01, 40), 0.06);
}

Test(flows, cavity_on_gl) { cr_expect_lt(cavity_error(ON_COMPUTE, 32, 100, 0.03, 10), 0.015); }

Test(flows, convection_on_the_cpu) {
    cr_expect_float_eq(nusselt_number(ON_CPU, 32, 1e3, 0.05, 25) / 1.118, 1, 0.02);
    cr_expect_float_eq(nusselt_number(ON_CPU, 64, 1e5, 0.04, 80) / 4.519, 1, 0.02);
}

Test(flows, convection_on_gl) { cr_expect_float_eq(nusselt_number(ON_FRAGMENT, 24, 1e3, 0.08, 20) / 1.118, 1, 0.02); }

/* The rms gap from the exact solution, which keeps its shape and decays. */
static double taylor_green_error(int grid) {
    const double viscosity = 0.01, seconds = 0.5, left = exp(-2 * M_PI * M_PI * viscosity * seconds);
    char text[256];
    snprintf(text, sizeof text,
             "volcano:plain; volcano.initial=taylor-green; volcano.dye_grid=8; volcano.viscosity=%g; volcano.grid=%d; "
             "volcano.timestep=%.10f",
             viscosity, grid, 0.5 / grid);
    molten_scene *scene = scene_on(ON_CPU, 8, 8, text);
    run_to(scene, seconds);
    const Fields f = fields_of(scene);
    double sum = 0;
    for (int row = 0; row < grid; row++)
        for (int column = 0; column < grid; column++) {
            const double x = M_PI * (column + 0.5) / grid, y = M_PI * (row + 0.5) / grid;
            const float *v = f.velocity[row * grid + column];
            sum += pow(v[0] - left * sin(x) * cos(y), 2) + pow(v[1] - left * cos(x) * sin(y), 2);
        }
    fields_free(f);
    molten_destroy(&scene);
    return sqrt(sum) / grid;
}

Test(flows, taylor_green_vortex_converges) {
    const double coarse = taylor_green_error(32), middle = taylor_green_error(64), fine = taylor_green_error(128);
    cr_expect(middle < 0.3 * coarse && fine < 0.5 * middle && fine < 1e-4, "%g %g %g", coarse, middle, fine);
}

static molten_flow flow_after(const char *text, double seconds) {
    molten_scene *scene = scene_on(ON_CPU, 16, 9, text);
    run_to(scene, seconds);
    const molten_flow flow = flow_of(scene);
    molten_destroy(&scene);
    return flow;
}

#define TINY "; volcano.grid=32; volcano.dye_grid=8"

Test(flows, any_viscosity_is_stable) {
    const molten_flow flow =
        flow_after("volcano:plain" TINY "; volcano.viscosity=1e6; volcano.heat_diffusion=1e6; volcano.lid_speed=1;"
                   "volcano.walls=no-slip; volcano.heated_wall=left; volcano.buoyancy=1",
                   3);
    cr_expect(flow.max_speed > 0.3 && flow.max_speed <= 1, "%g", flow.max_speed);
    cr_expect_float_eq(flow.mean_temperature, 0.5, 0.01);
}

Test(flows, lava_stiffens_as_it_cools) {
#define STIRRED "volcano:plain" TINY "; volcano.crust_viscosity=0.02; volcano.thrust=0.3; 0=fault 0.2 0.5 0.8 0.5 0.3"
    cr_expect_lt(flow_after(STIRRED "; volcano.cooling=20", 1).max_speed, 0.7 * flow_after(STIRRED, 1).max_speed);
}

Test(flows, the_slowest_cooling_at_the_smallest_step_follows_its_formula) {
#define COOLING                                                                                          \
    "volcano:plain; volcano.grid=8; volcano.dye_grid=8; volcano.timestep=0.00001; volcano.cooling=0.01;" \
    "volcano.initial=plumes; volcano.advection=first-order"
    const double lost = 1 - flow_after(COOLING, 2).mean_temperature / flow_after(COOLING, 0).mean_temperature;
    cr_expect_float_eq(lost / -expm1(-0.01 * 2), 1, 0.01);
}

Test(flows, an_empty_scene_stays_at_rest) {
    const molten_flow flow = flow_after("volcano:original" TINY "; volcano.ambient_eruptions=0", 1000.0 / 60);
    cr_expect(flow.max_speed == 0 && flow.kinetic_energy == 0 && flow.mean_temperature == 0);
}

#include "library/published.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/shell.h"

static Fields settled(Path path, int grid, double timestep, double seconds, const char *changes) {
    char text[512];
    snprintf(text, sizeof text,
             "volcano:plain; volcano.aspect=1; volcano.dye_grid=8; volcano.walls=no-slip; volcano.grid=%d; "
             "volcano.timestep=%g; %s",
             grid, timestep, changes);
    molten_scene *scene = scene_on(path, 8, 8, text);
    run_to(scene, seconds);
    const Fields fields = fields_of(scene);
    molten_destroy(&scene);
    return fields;
}

/* Component 0 up the vertical mid-line, or 1 along the horizontal one, at cell `i` of an even grid. */
static double on_mid_line(Fields f, int component, int i) {
    const int n = f.rows, first = component == 0 ? (n - 1 - i) * n + n / 2 - 1 : (n / 2 - 1) * n + i;
    return 0.5 * (f.velocity[first][component] + f.velocity[first + (component == 0 ? 1 : n)][component]);
}

static double worst_gap(Fields f, int component, const char *table_name, int place_column, int value_column) {
    FILE *table = open_data(table_name);
    double worst = 0;
    int compared = 0;
    char line[256];
    while (fgets(line, sizeof line, table)) {
        double row[4] = {0};
        char *rest = line;
        for (int i = 0; i < 4 && *rest != '\n'; i++) row[i] = strtod(rest + (i > 0), &rest);
        if (row[place_column] <= 0 || row[place_column] >= 1) continue;
        const double cell = row[place_column] * f.rows - 0.5, below = on_mid_line(f, component, (int)cell);
        const double value = below + (on_mid_line(f, component, (int)cell + 1) - below) * (cell - floor(cell));
        worst = isfinite(value) ? fmax(worst, fabs(value - row[value_column])) : INFINITY;
        compared++;
    }
    fclose(table);
    cr_assert(compared == 15);
    return worst;
}

double cavity_error(Path path, int grid, int reynolds, double timestep, double seconds) {
    char changes[128];
    snprintf(changes, sizeof changes, "volcano.lid_speed=1; volcano.viscosity=%g", 1.0 / reynolds);
    const Fields f = settled(path, grid, timestep, seconds, changes);
    const char *exact = "flow/botella_peyret1998_re1000.csv";
    const double worst = reynolds == 100 ? fmax(worst_gap(f, 0, "flow/ghia1982_u.csv", 0, 1),
                                                worst_gap(f, 1, "flow/ghia1982_v.csv", 0, 1))
                                         : fmax(worst_gap(f, 0, exact, 0, 1), worst_gap(f, 1, exact, 2, 3));
    fields_free(f);
    return worst;
}

double nusselt_number(Path path, int grid, double rayleigh, double timestep, double seconds) {
    const double prandtl = 0.71, diffusion = sqrt(1 / (rayleigh * prandtl));
    char changes[256];
    snprintf(changes, sizeof changes,
             "volcano.buoyancy=1; volcano.heated_wall=left; volcano.viscosity=%g; volcano.heat_diffusion=%g",
             prandtl * diffusion, diffusion);
    const Fields f = settled(path, grid, timestep, seconds, changes);
    double carried = 0;
    for (int i = 0; i < f.rows * f.columns; i++) carried += f.velocity[i][0] * f.temperature[i];
    fields_free(f);
    return 1 + carried / (f.rows * f.columns) / diffusion;
}

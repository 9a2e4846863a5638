/* The [volcano] settings. scene/settings_table.c gives each one's meaning, unit and range. */
#pragma once

enum { SOLVER_MULTIGRID, SOLVER_JACOBI };
enum { ADVECTION_FIRST_ORDER, ADVECTION_SECOND_ORDER };
enum { WALLS_SLIP, WALLS_NO_SLIP };
enum { HEATED_NONE, HEATED_LEFT, HEATED_BOTTOM };
enum { STYLE_ROCK, STYLE_PLAIN };

enum { MAX_STEADY_VENTS = 8 };

typedef struct {
    int grid, dye_grid;

    int initial; /* INITIAL_ in flow_kernels.h */

    int solver, solver_iterations; /* 0: as many as the solver usually takes */
    int advection;
    double vorticity, viscosity, heat_diffusion, buoyancy;
    int walls, heated_wall;
    double lid_speed;
    double drag, crust_drag, crust_viscosity;
    double cooling, radiation, dye_dissipation;

    double pressure, ambient_eruptions, thrust, ejecta;
    int vents;
    double vent_flow;

    double plate_size, heat, cracks, smoke;
    int style, view; /* VIEW_ in view_kernels.h */
} VolcanoSettings;

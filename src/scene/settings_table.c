/* The settings table. An initial value is that of the scene's default preset. */
#include "scene/settings.h"

#define IN_VOLCANO(key, type) "volcano", #key, type, offsetof(Settings, volcano.key)
#define IN_LAMP(key, type) "lamp", #key, type, offsetof(Settings, lamp.key)
#define IN_CONTROLS(key) "controls", #key, NUMBER, offsetof(Settings, lamp.controls.key)
#define IN_BLOB(key, type) "blob", #key, type, offsetof(Blob, key)
#define IN_LOOK(owner, key, type) "look", #key, type, offsetof(Settings, owner.key) /* NOLINT(*-macro-parentheses) */

/* clang-format off */
#define CLOCK_SETTINGS(scene, step, warm, substeps) \
    {scene, "preset", PRESET, offsetof(Settings, preset), "default", .help = "Supplies every setting that is left out"}, \
    {scene, "seed", SERIAL, offsetof(Settings, seed), "1", "Where all randomness comes from", 0, 4294967295., \
     .fixed = true}, \
    {scene, "timestep", NUMBER, offsetof(Settings, timestep), step, "The length of one step", 1e-5, 1, "s", \
     .fixed = true}, \
    {scene, "warm_up", NUMBER, offsetof(Settings, warm_up), warm, "Time simulated before time 0", 0, 600, "s", \
     .fixed = true}, \
    {scene, "max_substeps", COUNT, offsetof(Settings, max_substeps), substeps, \
     "The most steps for one live frame; a longer gap is dropped", 1, 10000}

#define LOOK_SETTINGS(colours, backdrop, backdrop_help) \
    {IN_LOOK(look, palette, PALETTE), colours, .help = "The colours of lava or wax, from cold to hot"}, \
    {IN_LOOK(look, background, COLOUR), backdrop, .help = (backdrop_help)}, \
    {IN_LOOK(look, exposure, NUMBER), "1", "Multiplies the light", 0.1, 8}, \
    {IN_LOOK(look, bloom, NUMBER), "1", "The glow around what is bright", 0, 4}, \
    {IN_LOOK(look, transparent, SWITCH), "false", .help = "Real alpha in place of the backdrop"}

static const Setting VOLCANO_SETTINGS[] = {
    CLOCK_SETTINGS("volcano", "0.016666666666666666", "1.2", "8"),
    {IN_VOLCANO(pressure, NUMBER), "1", "Magma pressure: multiplies every injection; chain reactions start at 3", 0.3, 4,
     .prominent = true},
    {IN_VOLCANO(ambient_eruptions, NUMBER), "12", "Eruptions that come by themselves", 0, 600, "eruptions/minute",
     .prominent = true},
    {IN_VOLCANO(vents, COUNT), "3", "Steady vents, each feeding a river", 0, MAX_STEADY_VENTS, .prominent = true},
    {IN_VOLCANO(vent_flow, NUMBER), "1.4", "How much a steady vent pours out", 0, 4},
    {IN_VOLCANO(thrust, NUMBER), "1", "How hard injections push the lava", 0, 8},
    {IN_VOLCANO(ejecta, NUMBER), "1", "How many rocks and sparks are thrown", 0, 4},
    {IN_VOLCANO(grid, COUNT), "256", "The flow's cells on the short side", 8, 4096},
    {IN_VOLCANO(dye_grid, COUNT), "1024", "The dye's cells on the short side", 8, 8192},
    {"volcano", "aspect", NUMBER, offsetof(Settings, aspect), "auto",
     "The domain's width over its height; auto follows the picture", 0.0625, 16, .automatic = true},
    {IN_VOLCANO(initial, CHOICE), "lava", "The first state", .words = "rest lava taylor-green plumes crust"},
    {IN_VOLCANO(solver, CHOICE), "multigrid", "How the pressure is found", .words = "multigrid jacobi"},
    {IN_VOLCANO(solver_iterations, COUNT), "auto", "Multigrid cycles or Jacobi sweeps; auto is 1 or 25", 1, 1000,
     .automatic = true},
    {IN_VOLCANO(advection, CHOICE), "first-order", "Semi-Lagrangian, or MacCormack with a limiter",
     .words = "first-order second-order"},
    {IN_VOLCANO(vorticity, NUMBER), "5", "Vorticity confinement, which keeps eddies alive", 0, 100, "1/s",
     .prominent = true},
    {IN_VOLCANO(viscosity, NUMBER), "0", "The diffusivity of momentum", 0, 1e6, "heights^2/s"},
    {IN_VOLCANO(heat_diffusion, NUMBER), "0", "The diffusivity of heat", 0, 1e6, "heights^2/s"},
    {IN_VOLCANO(buoyancy, NUMBER), "0", "Upward acceleration at temperature 1", -1e6, 1e6, "heights/s^2"},
    {IN_VOLCANO(walls, CHOICE), "slip", "What the walls do to viscous flow along them", .words = "slip no-slip"},
    {IN_VOLCANO(lid_speed, NUMBER), "0", "The top wall slides right at this speed", -100, 100, "heights/s"},
    {IN_VOLCANO(heated_wall, CHOICE), "none", "This wall is held at temperature 1, and the opposite one at 0",
     .words = "none left bottom"},
    {IN_VOLCANO(drag, NUMBER), "0.12", "How fast all lava loses speed", 0, 100, "1/s"},
    {IN_VOLCANO(crust_drag, NUMBER), "0.9", "Further drag on lava that has cooled", 0, 100, "1/s"},
    {IN_VOLCANO(crust_viscosity, NUMBER), "0", "Further viscosity of lava that has cooled", 0, 1, "heights^2/s"},
    {IN_VOLCANO(cooling, NUMBER), "0.075", "How fast temperature fades", 0, 100, "1/s", .prominent = true},
    {IN_VOLCANO(radiation, NUMBER), "0.35", "Further cooling, times the fourth power of temperature", 0, 100, "1/s"},
    {IN_VOLCANO(dye_dissipation, NUMBER), "0.25", "How fast dye fades", 0, 100, "1/s"},
    LOOK_SETTINGS("#3a0500 #7d0b00 #c21a00 #f23d00 #ff7300 #ffab0f #ffde59 #fffbe6", "#26242a", "The colour of cold rock"),
    {IN_LOOK(volcano, style, CHOICE), "rock", "Basalt and melt, or the article's dye and glow", .words = "rock plain"},
    {IN_LOOK(volcano, plate_size, NUMBER), "0.13", "How far apart the crust's plates are", 0.06, 0.4, "short sides"},
    {IN_LOOK(volcano, heat, NUMBER), "1", "Makes warm lava look hotter, so that less of it crusts over", 0.5, 4},
    {IN_LOOK(volcano, cracks, NUMBER), "1", "How readily the crust's cracks glow", 0, 4},
    {IN_LOOK(volcano, smoke, NUMBER), "1", "How much smoke rises from fresh lava", 0, 4},
    {IN_LOOK(volcano, view, CHOICE), "picture", "The lava, or one of the solver's fields",
     .words = "picture velocity curl divergence pressure temperature"},
    {0},
};

static const Setting LAMP_SETTINGS[] = {
    CLOCK_SETTINGS("lamp", "0.008333333333333333", "70", "30"),
    {IN_LAMP(blobs, COUNT), "15", "Free blobs to generate; any [blob] section replaces them all", 1, MAX_FREE_BLOBS,
     .prominent = true},
    {IN_LAMP(bounds_min, TRIPLE), "-0.4 0 -0.4", "One corner of the box that holds the blobs' centres", -1000, 1000},
    {IN_LAMP(bounds_max, TRIPLE), "0.4 2 0.4", "The opposite corner; y is up", -1000, 1000},
    {IN_LAMP(margin, NUMBER), "0.15", "How far in from a wall its push begins", 0, 1000},
    {IN_LAMP(stiffness, NUMBER), "12", "A wall's push for each unit of depth in the margin", 0, 1e6},
    {IN_LAMP(wall_damping, NUMBER), "3", "A wall's push for each unit of outward speed", 0, 1e6},
    {IN_LAMP(ambient_temperature, NUMBER), "0.4", "The temperature that blobs cool toward", -1000, 1000},
    {IN_LAMP(global_heating, NUMBER), "0.055", "Heating everywhere", -1000, 1000, "1/s"},
    {IN_LAMP(bottom_heating, NUMBER), "0.067", "Further heating at the bottom, fading to none at the top", -1000, 1000,
     "1/s"},
    {IN_LAMP(cooling_rate, NUMBER), "0.06", "Cooling everywhere", 0, 1000, "1/s"},
    {IN_LAMP(top_cooling, NUMBER), "0.25", "Further cooling for each unit of height above the threshold", 0, 1000, "1/s"},
    {IN_LAMP(top_cooling_threshold, NUMBER), "0.6", "The share of the height where top cooling starts", 0, 1},
    {IN_LAMP(diffusion_rate, NUMBER), "0.02", "How fast blobs near their mean temperature", 0, 1000, "1/s"},
    {IN_LAMP(stochastic_amplitude, NUMBER), "0.13", "The size of each blob's own swing in heating", 0, 1000, "1/s"},
    {IN_LAMP(stochastic_frequency, NUMBER), "0.13", "The pace of that swing", 0, 1000, "rad/s"},
    {IN_LAMP(gravity, NUMBER), "1.2", "Downward acceleration", 0, 1000},
    {IN_LAMP(buoyancy_beta, NUMBER), "0.98", "Lift, in gravities, for each unit of temperature above ambient", 0, 1000},
    {IN_LAMP(drag, NUMBER), "6.2", "The liquid's resistance for each unit of speed", 0, 1e6},
    {IN_LAMP(field_softness, NUMBER), "0.085", "How far blobs reach to merge", 0, 10},
    {IN_LAMP(round_wall, SWITCH), "true", .help = "A round wall inside the box, in place of its four sides"},
    {IN_LAMP(taper, NUMBER), "0.3", "The share of its radius that the round wall loses by the top", 0, 0.9},
    {IN_LAMP(repulsion, NUMBER), "2.5", "The sideways push between blobs, for each unit of overlap", 0, 1000},
    {IN_LAMP(repulsion_range, NUMBER), "0.36", "The distance at which that push begins", 0, 1000},
    {IN_LAMP(wander, NUMBER), "0.12", "The force of slow sideways currents", 0, 1000},
    {IN_LAMP(frequency_spread, NUMBER), "0.25", "How much the pace of the swing differs from blob to blob", 0, 0.9},
    {IN_LAMP(variety, NUMBER), "1", "Spreads generated blobs in size, mass and phase; 0 is the article's spawning", 0, 1},
    {"lamp", "aspect", NUMBER, offsetof(Settings, aspect), "auto",
     "The shape of the picture that pokes are aimed at; auto is the real one", 0.0625, 16, .automatic = true},
    {IN_CONTROLS(temperature), "1", "Multiplies heating, top cooling and the swing", 0, 4, .prominent = true},
    {IN_CONTROLS(buoyancy), "1", "Multiplies lift, and eases gravity a little", 0, 4, .prominent = true},
    {IN_CONTROLS(damping), "1", "Multiplies drag and wall damping", 0, 4, .prominent = true},
    {IN_CONTROLS(diffusion), "1", "Multiplies heat diffusion, and softens the field", 0, 4, .prominent = true},
    LOOK_SETTINGS("#4a0306 #a30f0a #e8330c #ff6a10 #ffa321 #ffd75e #fff6c8", "#17111d", "The colour of the room"),
    {IN_LOOK(lamp, liquid, COLOUR), "#9a24d8", .help = "The colour of the liquid"},
    {IN_LOOK(lamp, metal, COLOUR), "#f2c88c", .help = "The colour of the base and the cap"},
    {IN_LOOK(lamp, framing, CHOICE), "whole", "The whole lamp, or wax alone filling the picture", .words = "whole fill"},
    {0},
};

const Setting BLOB_SETTINGS[] = {
    {IN_BLOB(position, TRIPLE), "0 0 0", "Where it starts, or where it is anchored", -1e4, 1e4, .fixed = true},
    {IN_BLOB(velocity, TRIPLE), "0 0 0", "Its first velocity", -1e4, 1e4, .fixed = true},
    {IN_BLOB(temperature, NUMBER), "0.9", "Its first temperature", -1e4, 1e4, .fixed = true},
    {IN_BLOB(mass, NUMBER), "1", "Its mass", 1e-4, 1e4, .fixed = true},
    {IN_BLOB(radius, NUMBER), "0.3", "How far its field reaches", 1e-3, 1000, .fixed = true},
    {IN_BLOB(strength, NUMBER), "0.36", "The strength of its field", 0, 100, .fixed = true},
    {IN_BLOB(anchored, SWITCH), "false", "It ignores forces, and wobbles about its position", .fixed = true},
    {IN_BLOB(wobble_amplitude, TRIPLE), "0 0 0", "The size of that wobble", -1000, 1000, .fixed = true},
    {IN_BLOB(wobble_frequency, NUMBER), "0", "The pace of that wobble", 0, 1000, "Hz", .fixed = true},
    {0},
};
/* clang-format on */

const Setting *settings_of(SceneKind kind) { return kind == LAMP ? LAMP_SETTINGS : VOLCANO_SETTINGS; }

#include "scene/presets.h"

#include <assert.h>
#include <string.h>

#define CHANGES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* What sets the article's flow, and a textbook's, apart from lava. */
#define NO_ARTISTRY                                                                             \
    "volcano.warm_up 0", "volcano.initial rest", "volcano.vents 0", "volcano.crust_drag 0",     \
        "volcano.crust_viscosity 0", "volcano.radiation 0", "look.style plain", "look.bloom 0", \
        "look.background #0d0604"

const Preset PRESETS[] = {
    {VOLCANO, "volcano:default", "Lively melt that curls, cools and skins over into basalt", CHANGES(NULL)},
    {VOLCANO, "volcano:lake", "A crusted lava lake that a drag tears open",
     CHANGES("volcano.initial crust", "volcano.vents 2", "volcano.vent_flow 0.65", "volcano.ambient_eruptions 3",
             "volcano.thrust 0.55", "volcano.vorticity 0", "volcano.drag 0.3", "volcano.crust_drag 1.2",
             "volcano.crust_viscosity 0.0004", "volcano.cooling 0.055", "volcano.radiation 0.3", "look.plate_size 0.2",
             "look.cracks 2.2")},
    {VOLCANO, "volcano:convection", "Plumes rising from a hot floor",
     CHANGES("volcano.initial plumes", "volcano.vents 0", "volcano.ambient_eruptions 0", "volcano.heated_wall bottom",
             "volcano.buoyancy 0.25", "volcano.heat_diffusion 0.00016", "volcano.advection second-order",
             "volcano.vorticity 1", "volcano.drag 0.7", "volcano.crust_drag 0", "volcano.cooling 0.028",
             "volcano.radiation 0", "volcano.dye_dissipation 3", "look.heat 4", "look.smoke 0")},
    {VOLCANO, "volcano:calm", "Slow and dark, to sit behind text",
     CHANGES("volcano.initial crust", "volcano.vents 3", "volcano.vent_flow 0.3", "volcano.ambient_eruptions 0",
             "volcano.thrust 0.6", "volcano.vorticity 0", "volcano.ejecta 0.1", "volcano.crust_drag 0.6",
             "volcano.cooling 0.025", "volcano.radiation 0.3", "look.exposure 0.62", "look.cracks 2", "look.smoke 0.3",
             "look.background #19181c")},
    {VOLCANO, "volcano:original", "The article's numbers, solver and plain display",
     CHANGES(NO_ARTISTRY, "volcano.solver jacobi", "volcano.advection first-order", "volcano.vorticity 35",
             "volcano.drag 0.2", "volcano.cooling 0.8", "volcano.dye_dissipation 0.5", "volcano.thrust 2",
             "volcano.ambient_eruptions 50", "volcano.ejecta 0.3")},
    {VOLCANO, "volcano:plain", "The bare solver at rest, for published flows",
     CHANGES(NO_ARTISTRY, "volcano.advection second-order", "volcano.vorticity 0", "volcano.drag 0",
             "volcano.cooling 0", "volcano.dye_dissipation 0", "volcano.ambient_eruptions 0", "volcano.ejecta 0",
             "volcano.dye_grid 256")},

    {LAMP, "lamp:default", "Orange wax in violet liquid, on brass", CHANGES(NULL)},
    {LAMP, "lamp:fill", "Wax alone, filling a picture of any shape", CHANGES("look.framing fill", "lamp.blobs 28")},
    {LAMP, "lamp:ocean", "Ice-green wax in deep blue, on steel",
     CHANGES("look.palette #02343f #04707a #0fb0a0 #4fe3bd #a9f7d8 #f2fff6", "look.liquid #1746e6",
             "look.metal #d5dce6", "look.background #0c121c")},
    {LAMP, "lamp:ember", "Golden wax in ruby, on copper",
     CHANGES("look.palette #6b2000 #b84a00 #ee8208 #ffb01f #ffd552 #ffefa8 #fffdf0", "look.liquid #d4101e",
             "look.metal #f5a67d", "look.background #16100d")},
    {LAMP, "lamp:orchid", "Pink wax in indigo, on black nickel",
     CHANGES("look.palette #40043f #8f0c6e #dd2290 #ff56a8 #ff96be #ffd0d8 #fff6f0", "look.liquid #4326d9",
             "look.metal #80808c", "look.background #120f1e")},
    {LAMP, "lamp:absinthe", "Lime wax in bottle green, on gold",
     CHANGES("look.palette #0b3a08 #2c7d0a #6cbd0e #aee51c #e2f753 #fbffc4", "look.liquid #0a8a70",
             "look.metal #ffd978", "look.background #0c1412")},
    {LAMP, "lamp:pearl", "Ivory wax in turquoise, in a daylit room",
     CHANGES("look.palette #4a3540 #8f6a68 #cfa58c #f2d7b0 #fff3d6 #ffffff", "look.liquid #13a9cf",
             "look.metal #e8e8ea", "look.background #a9a49c")},
    {LAMP, "lamp:original", "The article's constants: ten blobs that bounce as one",
     CHANGES("lamp.warm_up 0", "lamp.max_substeps 8", "lamp.blobs 10", "lamp.bounds_min -0.7 0 -0.7",
             "lamp.bounds_max 0.7 2.86 0.7", "lamp.margin 0.12", "lamp.stiffness 4.6", "lamp.wall_damping 1.8",
             "lamp.global_heating 0.28", "lamp.bottom_heating 0.82", "lamp.cooling_rate 0.22", "lamp.top_cooling 1.28",
             "lamp.top_cooling_threshold 0.46", "lamp.diffusion_rate 0.05", "lamp.stochastic_amplitude 0.34",
             "lamp.stochastic_frequency 0.18", "lamp.drag 0.38", "lamp.round_wall false", "lamp.taper 0",
             "lamp.repulsion 0", "lamp.repulsion_range 0", "lamp.wander 0", "lamp.frequency_spread 0",
             "lamp.variety 0")},
    {0},
};

const char *preset_short_name(int preset) { return strchr(PRESETS[preset].name, ':') + 1; }

int preset_find(SceneKind kind, Word short_name) {
    for (int i = 0; PRESETS[i].name; i++)
        if (PRESETS[i].kind == kind && word_is(short_name, preset_short_name(i))) return i;
    return -1;
}

Settings preset_settings(int preset) {
    Settings settings = {.kind = PRESETS[preset].kind};
    settings_initialise(settings_of(settings.kind), settings.kind, &settings);
    settings.preset = preset;
    for (const char *const *change = PRESETS[preset].changes; *change; change++) {
        const char *text = *change;
        const Setting *setting = NULL;
        Value value;
        const bool valid = setting_named(settings.kind, next_word(&text), &setting, NULL) == MOLTEN_OK &&
                           setting_parse(setting, settings.kind, text, &value, NULL) == MOLTEN_OK;
        assert(valid);
        if (valid) setting_store(setting, &settings, &value);
    }
    return settings;
}

bool molten_preset_at(size_t index, molten_preset *preset) {
    if (index >= COUNT_OF(PRESETS) - 1) return false;
    *preset = (molten_preset){PRESETS[index].name, PRESETS[index].help};
    return true;
}

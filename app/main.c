#include <stdio.h>

#include "interrupt.h"
#include "jobs.h"
#include "scene_file.h"
#include "stage.h"

static void list_presets(void) {
    molten_preset preset;
    for (size_t i = 0; molten_preset_at(i, &preset); i++) printf("%-20s %s\n", preset.name, preset.help);
}

static Exit run_on_scene(const Options *options, const molten_recipe *recipe) {
    switch (options->job) {
    case RENDER: return run_render(options, recipe);
    case TRACE: return run_trace(options, recipe);
    case BENCH: return run_bench(options, recipe);
    default: scene_file_write(recipe, stdout); return DONE;
    }
}

static Exit run(const Options *options) {
    switch (options->job) {
    case HELP: options_print_help(); return DONE;
    case VERSION: printf("molten %s\n", molten_version()); return DONE;
    case LIST: list_presets(); return DONE;
    case WINDOW: return run_window(options);
    case TERM: return run_terminal(options);
    default: break;
    }
    molten_recipe *recipe = NULL;
    Exit result = load_recipe(options, &recipe);
    interrupt_watch();
    if (result == DONE) result = run_on_scene(options, recipe);
    molten_recipe_destroy(&recipe);
    return result;
}

int main(int argc, char **argv) {
    Options options;
    Exit result = options_parse(argc, argv, &options);
    if (result == DONE) result = run(&options);
    options_free(&options);
    return (int)(result == DONE ? flush_output() : result);
}

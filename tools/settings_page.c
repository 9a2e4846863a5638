/* Prints docs/settings.md from the library's own tables. */
#include <stdio.h>
#include <string.h>

#include <molten/molten.h>

static void print_presets(void) {
    puts("\n## Presets\n\n| Name | |\n|---|---|");
    molten_preset preset;
    for (size_t i = 0; molten_preset_at(i, &preset); i++) printf("| `%s` | %s |\n", preset.name, preset.help);
}

static void print_settings(const molten_recipe *recipe) {
    molten_setting setting, previous = {0};
    for (size_t i = 0; molten_recipe_setting_at(recipe, i, &setting); i++, previous = setting) {
        if (strcmp(setting.section, previous.section) != 0)
            printf("\n### [%s]\n\n| Key | Default | Takes | Meaning |\n|---|---|---|---|\n", setting.section);
        printf("| `%s` | `%s` | %s%s%s | %s%s |\n", setting.key, setting.value, setting.range,
               *setting.unit ? ", in " : "", setting.unit, setting.help, setting.fixed ? " (fixed)" : "");
    }
}

static bool print_scene(const char *title, const char *preset, const char *added_section) {
    molten_recipe *recipe = NULL;
    const bool made = molten_recipe_create(preset, &recipe, NULL) == MOLTEN_OK &&
                      molten_recipe_add_section(recipe, added_section, NULL) == MOLTEN_OK;
    printf("\n## %s\n", title);
    if (made) print_settings(recipe);
    molten_recipe_destroy(&recipe);
    return made;
}

int main(void) {
    puts("# Settings\n\n"
         "<!-- Written by `make docs`, from src/scene/settings_table.c and presets.c. -->\n\n"
         "A setting goes in a [scene file](usage.md#scene-files), or after `--set` as `SECTION.KEY=VALUE`.\n"
         "The defaults are those of each scene's `default` preset; `molten show PRESET` prints another's.\n"
         "A fixed setting cannot change while the scene runs. A volcano's lengths are in heights of its domain.");
    print_presets();
    return print_scene("Volcano", "volcano", "events") && print_scene("Lamp", "lamp", "blob ID") ? 0 : 1;
}

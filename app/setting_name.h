/* The names by which the library knows settings. */
#pragma once

#include <molten/molten.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    char text[2 * MOLTEN_TEXT_SIZE];
} SettingName;

static inline SettingName setting_name(const char *section, const char *key) {
    SettingName name;
    snprintf(name.text, sizeof name.text, "%s.%s", section, key);
    return name;
}

/* A setting that both scenes have, each in the section that bears its name. */
static inline SettingName own_name(const molten_scene *scene, const char *key) {
    return setting_name(molten_describe(scene).scene, key);
}

static inline molten_setting own_setting(const molten_scene *scene, const char *key) {
    molten_setting setting = {0};
    molten_get(scene, own_name(scene, key).text, &setting, NULL);
    return setting;
}

static inline bool setting_reads(const molten_scene *scene, const char *name, const char *value) {
    molten_setting setting;
    return molten_get(scene, name, &setting, NULL) == MOLTEN_OK && strcmp(setting.value, value) == 0;
}

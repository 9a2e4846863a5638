/* Every setting, as a value and as a row of the table that scene files, `set`, `molten show` and the manual share. */
#pragma once

#include "base/text.h"
#include "film/look.h"
#include "lamp/settings.h"
#include "volcano/settings.h"

typedef enum { VOLCANO, LAMP } SceneKind;

typedef struct {
    SceneKind kind;
    int preset; /* in PRESETS */
    double seed, timestep, warm_up;
    double aspect; /* 0: the picture's */
    int max_substeps;
    Look look;
    VolcanoSettings volcano;
    LampSettings lamp;
} Settings;

typedef enum {
    NUMBER,  /* double */
    COUNT,   /* int */
    SERIAL,  /* a whole number, in a double */
    TRIPLE,  /* double[3] */
    CHOICE,  /* int: which of `words` */
    SWITCH,  /* int */
    COLOUR,  /* Colour */
    PALETTE, /* Palette */
    PRESET,  /* int: in PRESETS */
} ValueType;

typedef union {
    double number, triple[3];
    int count;
    Colour colour;
    Palette palette;
} Value;

typedef struct {
    const char *section, *key;
    ValueType type;
    size_t offset; /* in Settings, or for a blob's in Blob */
    const char *initial, *help;
    double low, high;
    const char *unit, *words;
    bool automatic; /* also takes the word "auto", stored as 0 */
    bool fixed;     /* cannot be set while running */
    bool prominent; /* panels show it first */
} Setting;

enum { MAX_SETTINGS = 64 }; /* in one table */

/* Each table ends in a row with no key. */
const Setting *settings_of(SceneKind kind);
extern const Setting BLOB_SETTINGS[];
const char *scene_name(SceneKind kind);

/* Finds a row, or refuses and names the nearest. */
molten_status setting_find(const Setting *table, Word section, Word key, const Setting **setting, molten_error *error);
/* The same, from "SECTION.KEY". */
molten_status setting_named(SceneKind kind, Word name, const Setting **setting, molten_error *error);
molten_status setting_parse(const Setting *setting, SceneKind kind, const char *text, Value *value,
                            molten_error *error);
void setting_store(const Setting *setting, void *owner, const Value *value);
Value setting_load(const Setting *setting, const void *owner);
bool setting_is(const Setting *setting, const void *owner, const Value *value);
void setting_format(const Setting *setting, const Value *value, Text *text);
void setting_describe(const Setting *setting, SceneKind kind, const void *owner, molten_setting *description);
/* Gives every row of the table its initial value. */
void settings_initialise(const Setting *table, SceneKind kind, void *owner);

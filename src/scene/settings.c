#include "scene/settings.h"

#include <assert.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scene/presets.h"

const char *scene_name(SceneKind kind) { return kind == LAMP ? "lamp" : "volcano"; }

molten_status setting_find(const Setting *table, Word section, Word key, const Setting **setting, molten_error *error) {
    const Setting *nearest = table;
    int least = INT_MAX;
    for (const Setting *row = table; row->key; row++) {
        const int distance = 2 * word_distance(key, row->key) + !word_is(section, row->section);
        if (distance < least) least = distance, nearest = row;
    }
    *setting = nearest;
    if (least == 0) return MOLTEN_OK;
    return refuse(error, "unknown setting '%.*s.%.*s'; the nearest is %s.%s", QUOTE(section), QUOTE(key),
                  nearest->section, nearest->key);
}

molten_status setting_named(SceneKind kind, Word name, const Setting **setting, molten_error *error) {
    const char *dot = memchr(name.start, '.', (size_t)name.length);
    if (!dot) {
        setting_find(settings_of(kind), word_of(scene_name(kind)), name, setting, NULL);
        return refuse(error, "'%.*s' needs its section, as in %s.%s", QUOTE(name), (*setting)->section,
                      (*setting)->key);
    }
    const int before = (int)(dot - name.start);
    return setting_find(settings_of(kind), (Word){name.start, before}, (Word){dot + 1, name.length - before - 1},
                        setting, error);
}

/* ---- From text ---- */

static bool parse_number(const Setting *setting, Word word, double *number) {
    if (!word_to_number(word, number) || *number < setting->low || *number > setting->high) return false;
    return (setting->type != COUNT && setting->type != SERIAL) || *number == floor(*number);
}

static bool parse_colour(Word word, Colour *colour) {
    enum { DIGITS = 6 };
    if (word.length != 1 + DIGITS || word.start[0] != '#') return false;
    *colour = (Colour)strtoul(word.start + 1, NULL, 16);
    return strspn(word.start + 1, "0123456789abcdefABCDEF") == DIGITS;
}

static bool parse_palette(const char **text, Word first, Palette *palette) {
    static const char BETWEEN[] = ", \t\r\n";
    for (*text = first.start; **text; *text += strspn(*text, BETWEEN)) {
        const Word word = {*text, (int)strcspn(*text, BETWEEN)};
        if (palette->count == MAX_PALETTE_COLOURS || !parse_colour(word, &palette->colours[palette->count++]))
            return false;
        *text += word.length;
    }
    return palette->count >= 2;
}

/* The place of `word` among `words`, or -1. */
static int find_word(const char *words, Word word) {
    for (int index = 0;; index++) {
        const Word candidate = next_word(&words);
        if (candidate.length == 0) return -1;
        if (words_match(candidate, word)) return index;
    }
}

static bool parse_value(const Setting *setting, SceneKind kind, const char **text, Value *value) {
    const Word word = next_word(text);
    if (setting->automatic && word_is(word, "auto")) return true;
    double number = 0;
    switch (setting->type) {
    case NUMBER:
    case SERIAL: return parse_number(setting, word, &value->number);
    case COUNT:
        if (!parse_number(setting, word, &number)) return false;
        value->count = (int)number;
        return true;
    case TRIPLE:
        return parse_number(setting, word, &value->triple[0]) &&
               parse_number(setting, next_word(text), &value->triple[1]) &&
               parse_number(setting, next_word(text), &value->triple[2]);
    case CHOICE: value->count = find_word(setting->words, word); return value->count >= 0;
    case SWITCH: value->count = find_word("false true no yes off on 0 1", word) % 2; return value->count >= 0;
    case COLOUR: return parse_colour(word, &value->colour);
    case PALETTE: return parse_palette(text, word, &value->palette);
    case PRESET: value->count = preset_find(kind, word); return value->count >= 0;
    }
    return false;
}

static void format_choices(const Setting *setting, SceneKind kind, Text *text) {
    if (setting->type == CHOICE) text_add(text, "%s", setting->words);
    for (int i = 0, listed = 0; setting->type == PRESET && PRESETS[i].name; i++)
        if (PRESETS[i].kind == kind) text_add(text, "%s%s", listed++ ? " " : "", preset_short_name(i));
}

static void format_range(const Setting *setting, SceneKind kind, Text *text) {
    static const char *const kinds_of_number[] = {
        [NUMBER] = "a number", [COUNT] = "a whole number", [SERIAL] = "a whole number", [TRIPLE] = "three numbers"};
    if (setting->automatic) text_add(text, "auto, or ");
    switch (setting->type) {
    case SWITCH: text_add(text, "true or false"); break;
    case COLOUR: text_add(text, "a colour, #rrggbb"); break;
    case PALETTE: text_add(text, "2 to %d colours, each #rrggbb", MAX_PALETTE_COLOURS); break;
    case CHOICE:
    case PRESET:
        text_add(text, "one of: ");
        format_choices(setting, kind, text);
        break;
    default:
        text_add(text, "%s from ", kinds_of_number[setting->type]);
        text_add_number(text, setting->low);
        text_add(text, " to ");
        text_add_number(text, setting->high);
    }
}

molten_status setting_parse(const Setting *setting, SceneKind kind, const char *text, Value *value,
                            molten_error *error) {
    memset(value, 0, sizeof *value);
    const char *rest = text;
    if (parse_value(setting, kind, &rest, value) && next_word(&rest).length == 0) return MOLTEN_OK;
    char range[MOLTEN_TEXT_SIZE];
    Text words = text_in(range, sizeof range);
    format_range(setting, kind, &words);
    return refuse(error, "%s.%s must be %s, not '%.*s'%s", setting->section, setting->key, range, QUOTE(trimmed(text)),
                  setting->type <= TRIPLE ? comma_hint(word_of(text)) : "");
}

/* ---- To text ---- */

void setting_format(const Setting *setting, const Value *value, Text *text) {
    if (setting->automatic && (setting->type == COUNT ? value->count == 0 : value->number == 0)) {
        text_add(text, "auto");
        return;
    }
    const char *words = setting->words;
    switch (setting->type) {
    case NUMBER:
    case SERIAL: text_add_number(text, value->number); break;
    case COUNT: text_add(text, "%d", value->count); break;
    case TRIPLE:
        for (int i = 0; i < 3; i++) text_add(text, "%s", i ? " " : ""), text_add_number(text, value->triple[i]);
        break;
    case CHOICE:
        for (int i = 0; i < value->count; i++) next_word(&words);
        const Word word = next_word(&words);
        text_add(text, "%.*s", QUOTE(word));
        break;
    case SWITCH: text_add(text, value->count ? "true" : "false"); break;
    case COLOUR: text_add(text, "#%06x", value->colour); break;
    case PALETTE:
        for (int i = 0; i < value->palette.count; i++)
            text_add(text, "%s#%06x", i ? " " : "", value->palette.colours[i]);
        break;
    case PRESET: text_add(text, "%s", preset_short_name(value->count)); break;
    }
}

void setting_describe(const Setting *setting, SceneKind kind, const void *owner, molten_setting *description) {
    static const molten_value_type types[] = {
        [NUMBER] = MOLTEN_NUMBER, [COUNT] = MOLTEN_WHOLE_NUMBER, [SERIAL] = MOLTEN_WHOLE_NUMBER,
        [TRIPLE] = MOLTEN_TRIPLE, [CHOICE] = MOLTEN_CHOICE,      [SWITCH] = MOLTEN_SWITCH,
        [COLOUR] = MOLTEN_COLOUR, [PALETTE] = MOLTEN_PALETTE,    [PRESET] = MOLTEN_CHOICE};
    *description = (molten_setting){.key = setting->key,
                                    .unit = setting->unit ? setting->unit : "",
                                    .help = setting->help,
                                    .type = types[setting->type],
                                    .low = setting->low,
                                    .high = setting->high,
                                    .automatic = setting->automatic,
                                    .fixed = setting->fixed,
                                    .prominent = setting->prominent};
    snprintf(description->section, sizeof description->section, "%s", setting->section);
    const Value value = setting_load(setting, owner);
    Text text = text_in(description->value, sizeof description->value);
    setting_format(setting, &value, &text);
    text = text_in(description->range, sizeof description->range);
    format_range(setting, kind, &text);
    text = text_in(description->choices, sizeof description->choices);
    format_choices(setting, kind, &text);
}

/* ---- Storage ---- */

static size_t size_of(ValueType type) {
    switch (type) {
    case NUMBER:
    case SERIAL: return sizeof(double);
    case TRIPLE: return sizeof(double[3]);
    case PALETTE: return sizeof(Palette);
    default: return sizeof(int);
    }
}

void setting_store(const Setting *setting, void *owner, const Value *value) {
    memcpy((char *)owner + setting->offset, value, size_of(setting->type));
}

Value setting_load(const Setting *setting, const void *owner) {
    Value value = {0};
    memcpy(&value, (const char *)owner + setting->offset, size_of(setting->type));
    return value;
}

bool setting_is(const Setting *setting, const void *owner, const Value *value) {
    return memcmp((const char *)owner + setting->offset, value, size_of(setting->type)) == 0;
}

void settings_initialise(const Setting *table, SceneKind kind, void *owner) {
    for (const Setting *row = table; row->key; row++) {
        Value value;
        const molten_status status = setting_parse(row, kind, row->initial, &value, NULL);
        assert(status == MOLTEN_OK && row - table < MAX_SETTINGS);
        (void)status;
        setting_store(row, owner, &value);
    }
}

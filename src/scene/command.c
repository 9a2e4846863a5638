#include "scene/command.h"

typedef struct {
    const char *name;
    double low, high;
} Argument;

static const double USUAL_STRENGTH = 1;

static const struct {
    const char *name, *usage;
    SceneKind scene; /* of a gesture */
    int required, count;
    Argument arguments[MAX_ARGUMENTS];
} VERBS[] = {
    [ERUPT] = {"erupt", "X Y [STRENGTH]", VOLCANO, 2, 3, {{"X", 0, 1}, {"Y", 0, 1}, {"STRENGTH", 0, 10}}},
    [FAULT] = {"fault",
               "X0 Y0 X1 Y1 SECONDS",
               VOLCANO,
               5,
               5,
               {{"X0", 0, 1}, {"Y0", 0, 1}, {"X1", 0, 1}, {"Y1", 0, 1}, {"SECONDS", 0, 3600}}},
    [POKE] = {"poke", "X Y", LAMP, 2, 2, {{"X", 0, 1}, {"Y", 0, 1}}},
    [SET] = {"set", .usage = "SECTION.KEY VALUE"},
    [RESET] = {"reset", .usage = "nothing"},
};

molten_status command_check(SceneKind kind, const Command *command, molten_error *error) {
    const char *verb = VERBS[command->verb].name;
    if (VERBS[command->verb].count > 0 && VERBS[command->verb].scene != kind)
        return refuse(error, "%s is not a command for the %s", verb, scene_name(kind));
    for (int i = 0; i < VERBS[command->verb].count; i++) {
        const Argument *argument = &VERBS[command->verb].arguments[i];
        const double given = command->arguments[i];
        if (!(given >= argument->low && given <= argument->high))
            return refuse(error, "%s: %s must be from %g to %g, not %g", verb, argument->name, argument->low,
                          argument->high, given);
    }
    return MOLTEN_OK;
}

molten_status command_to_set(SceneKind kind, Word name, const char *value, Command *command, molten_error *error) {
    *command = (Command){.verb = SET};
    const molten_status status = setting_named(kind, name, &command->setting, error);
    if (status != MOLTEN_OK) return status;
    if (command->setting->fixed)
        return refuse(error, "%s.%s cannot be set while running", command->setting->section, command->setting->key);
    return setting_parse(command->setting, kind, value, &command->value, error);
}

static molten_status parse_arguments(const char *rest, Command *command, molten_error *error) {
    const char *verb = VERBS[command->verb].name, *usage = VERBS[command->verb].usage;
    int given = 0;
    for (Word word = next_word(&rest); word.length > 0; word = next_word(&rest), given++) {
        if (given == VERBS[command->verb].count)
            return refuse(error, "%s takes %s, so '%.*s' is one too many", verb, usage, QUOTE(word));
        if (!word_to_number(word, &command->arguments[given]))
            return refuse(error, "%s: %s must be a number, not '%.*s'%s", verb,
                          VERBS[command->verb].arguments[given].name, QUOTE(word), comma_hint(word));
    }
    return given < VERBS[command->verb].required ? refuse(error, "%s takes %s", verb, usage) : MOLTEN_OK;
}

molten_status command_parse(SceneKind kind, const char *line, Command *command, molten_error *error) {
    const Word word = next_word(&line);
    size_t verb = 0;
    while (verb < COUNT_OF(VERBS) && !word_is(word, VERBS[verb].name)) verb++;
    if (verb == COUNT_OF(VERBS))
        return refuse(error, "unknown command '%.*s'; the %s takes %s, set and reset", QUOTE(word), scene_name(kind),
                      kind == LAMP ? "poke" : "erupt, fault");
    if (verb == SET) {
        const Word name = next_word(&line);
        if (trimmed(line).length == 0) return refuse(error, "set takes %s", VERBS[SET].usage);
        return command_to_set(kind, name, line, command, error);
    }
    *command = (Command){.verb = (Verb)verb, .arguments = {[2] = USUAL_STRENGTH}};
    const molten_status status = parse_arguments(line, command, error);
    return status == MOLTEN_OK ? command_check(kind, command, error) : status;
}

void command_format(const Command *command, Text *text) {
    text_add(text, "%s", VERBS[command->verb].name);
    for (int i = 0; i < VERBS[command->verb].count; i++) {
        text_add(text, " ");
        text_add_number(text, command->arguments[i]);
    }
    if (command->verb != SET) return;
    text_add(text, " %s.%s ", command->setting->section, command->setting->key);
    setting_format(command->setting, &command->value, text);
}

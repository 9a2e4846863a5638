/* The command language, which carries mouse input, scripts and live control alike. */
#pragma once

#include "scene/settings.h"

enum { MAX_ARGUMENTS = 5 };

typedef enum { ERUPT, FAULT, POKE, SET, RESET } Verb;

typedef struct {
    Verb verb;
    union {
        double arguments[MAX_ARGUMENTS];
        struct {
            const Setting *setting;
            Value value;
        };
    };
} Command;

molten_status command_parse(SceneKind kind, const char *line, Command *command, molten_error *error);
molten_status command_to_set(SceneKind kind, Word name, const char *value, Command *command, molten_error *error);
/* Refuses a gesture that is for the other scene, or out of range. The two above have done this. */
molten_status command_check(SceneKind kind, const Command *command, molten_error *error);
void command_format(const Command *command, Text *text);

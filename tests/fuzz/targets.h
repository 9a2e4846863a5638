/* What must hold for any text. Each target aborts if it does not, and returns whether all of the text was accepted.
 * The folder of the target's name holds its seeds and what fuzzing has found; `make test` replays them. */
#pragma once

#include <stdbool.h>

/* A refusal is one line. What is accepted is written out in a form that reads back the same. */
bool fuzz_scene_file(const char *text);
/* A command on each line, for a running scene that the first line names. It stays finite, and can be recorded. */
bool fuzz_commands(const char *text);
/* The same with a section, or NAME=VALUE, on each line of a recipe. Each value reads back as it is described. */
bool fuzz_settings(const char *text);

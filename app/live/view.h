/* A live view: all that the window and the terminal have in common. */
#pragma once

#include "export/sound.h"
#include "live/feed.h"
#include "live/file_watch.h"
#include "live/notice.h"
#include "live/recording.h"
#include "options.h"

enum { MAX_SUGGESTIONS = 4 };

/* What suits a front end better than a preset's value does. The user's own value beats both. */
typedef struct {
    const char *scene, *name;
    char value[16];
} Suggestion;

typedef struct {
    const Options *options;
    molten_def def;         /* with the picture's present size */
    molten_recipe *recipe;  /* that the scene was made from */
    molten_recipe *shelved; /* the other scene, as the user left it */
    molten_scene *scene;
    Suggestion suggestions[MAX_SUGGESTIONS];
    int screenshot_zoom;

    molten_pointer pointer;
    Notice notice;
    molten_setting wheel; /* what the wheel last turned, if it has a key */
    bool began, paused, help, quitting;
    bool stale; /* something other than time has changed what should be on show */

    Recording recording;
    FileWatch watch;
    Feed feed;
    Sound *sound;
} View;

/* Loads the scene that the options name, and fills in `def` for a picture that is usually this high. Close the view
 * whatever this returns. */
Exit view_load(View *view, const Options *options, int usual_height);
/* Creates the scene, once the front end has given `def` its size and GL. */
Exit view_start(View *view);
/* Returns `result`, unless the recording cannot be saved. */
Exit view_close(View *view, Exit result);

bool view_is_lamp(const View *view);
Exit view_resize(View *view, int width, int height);
/* Replaces any earlier suggestion for `name`, in the running scene too unless the user has changed it there. */
void view_suggest(View *view, const char *scene, const char *name, const char *value);

/* These tell the user about any trouble, and the scene runs on. */
void view_set(View *view, const char *name, const char *value);
void view_scroll(View *view, double notches);
void view_choose_preset(View *view, const char *preset);
void view_switch_scene(View *view);
void view_reload(View *view);

/* Molten: real-time lava, as a volcano or a lava lamp.
 *
 *     molten_def def = molten_defaults();
 *     def.preset = "volcano";
 *     molten_scene *scene = NULL;
 *     molten_error error;
 *     if (molten_create(&def, &scene, &error) != MOLTEN_OK) puts(error.message);
 *     molten_advance(scene, seconds_since_last_frame, &error);
 *     molten_draw(scene, &(molten_pixels){.data = rgba, .stride = 4 * def.width}, &error);
 *     molten_destroy(&scene);
 *
 * The library has no global state, prints nothing and opens no file, window or GL context. One thread at a time may
 * use a scene; separate scenes are independent. Every `error` argument may be NULL. Positions run from 0 to 1 across
 * the picture, from its top left. */
#ifndef MOLTEN_H
#define MOLTEN_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define MOLTEN_API __attribute__((visibility("default")))

enum {
    MOLTEN_MAX_SIDE = 16384,     /* pixels along either side of the picture */
    MOLTEN_MAX_THREADS = 256,    /* CPU threads for one scene */
    MOLTEN_MAX_EVENTS = 8000000, /* timed commands in one recipe */
    MOLTEN_MAX_SECONDS = 100000000,
    MOLTEN_TEXT_SIZE = 128, /* bytes that hold any setting's value or range, or a blob's id */
};

typedef enum molten_status {
    MOLTEN_OK,
    MOLTEN_INVALID,   /* an argument was refused, and nothing has changed */
    MOLTEN_NO_MEMORY, /* after this or the next, a scene can only be destroyed */
    MOLTEN_DEVICE_FAILED,
} molten_status;

typedef struct molten_error {
    char message[320]; /* one line that names the cause */
} molten_error;

MOLTEN_API const char *molten_version(void);

/* ---- Recipes: a preset, changes to its settings, and timed commands. A scene file in memory. ---- */

typedef struct molten_recipe molten_recipe;

typedef struct molten_preset {
    const char *name; /* "volcano:original" */
    const char *help;
} molten_preset;

typedef enum molten_value_type {
    MOLTEN_NUMBER,
    MOLTEN_WHOLE_NUMBER,
    MOLTEN_TRIPLE, /* three numbers */
    MOLTEN_CHOICE,
    MOLTEN_SWITCH, /* true or false */
    MOLTEN_COLOUR, /* #rrggbb */
    MOLTEN_PALETTE,
} molten_value_type;

typedef struct molten_setting {
    char section[MOLTEN_TEXT_SIZE + 8];
    const char *key, *unit, *help;
    char value[MOLTEN_TEXT_SIZE]; /* as molten_recipe_set reads it back, exactly */
    char range[MOLTEN_TEXT_SIZE]; /* what it accepts, in words */
    molten_value_type type;
    double low, high;               /* of numbers */
    char choices[MOLTEN_TEXT_SIZE]; /* of a choice, with spaces between */
    bool automatic;                 /* it also takes the word "auto" */
    bool fixed;                     /* it cannot be set while running */
    bool prominent;                 /* one of the scene's main controls */
} molten_setting;

typedef struct molten_event {
    char seconds[32]; /* both as molten_recipe_add_event reads them back */
    char command[2 * MOLTEN_TEXT_SIZE];
} molten_event;

/* Each of these fills in item `index`, or returns false past the last. */
MOLTEN_API bool molten_preset_at(size_t index, molten_preset *preset);
MOLTEN_API bool molten_recipe_setting_at(const molten_recipe *recipe, size_t index, molten_setting *setting);
MOLTEN_API bool molten_recipe_event_at(const molten_recipe *recipe, size_t index, molten_event *event);

/* `preset` is a scene's name, or "SCENE:PRESET". */
MOLTEN_API molten_status molten_recipe_create(const char *preset, molten_recipe **recipe, molten_error *error);
MOLTEN_API void molten_recipe_destroy(molten_recipe **recipe);
/* "volcano" or "lamp". */
MOLTEN_API const char *molten_recipe_scene(const molten_recipe *recipe);
/* `name` is "SECTION.KEY". Setting "SCENE.preset" changes only what has not been set, before or after. */
MOLTEN_API molten_status molten_recipe_set(molten_recipe *recipe, const char *name, const char *value,
                                           molten_error *error);
/* Whether the recipe gives `name` a value of its own, in place of the preset's. */
MOLTEN_API bool molten_recipe_has(const molten_recipe *recipe, const char *name);
/* Accepts a section that this scene has. Each "blob ID" adds a blob to a lamp, in place of the generated ones. */
MOLTEN_API molten_status molten_recipe_add_section(molten_recipe *recipe, const char *section, molten_error *error);
/* `seconds` is a number in text. The command runs before step round(seconds / timestep); ties keep their order. */
MOLTEN_API molten_status molten_recipe_add_event(molten_recipe *recipe, const char *seconds, const char *command,
                                                 molten_error *error);
/* Checks the settings against each other, at the start and after each event. molten_create does this too. */
MOLTEN_API molten_status molten_recipe_check(const molten_recipe *recipe, molten_error *error);

/* ---- Scenes ---- */

typedef struct molten_scene molten_scene;

typedef enum molten_backend {
    MOLTEN_BACKEND_AUTO,        /* GL if `gl_loader` leads to a hardware GPU that can run Molten, else the CPU */
    MOLTEN_BACKEND_CPU,         /* SIMD, on all threads */
    MOLTEN_BACKEND_GL,          /* compute shaders with OpenGL 4.3, else fragment shaders */
    MOLTEN_BACKEND_GL_FRAGMENT, /* OpenGL 3.3, or ES 3.0 with EXT_color_buffer_float */
} molten_backend;

typedef enum molten_simd {
    MOLTEN_SIMD_AUTO, /* the widest that this processor has */
    MOLTEN_SIMD_PORTABLE,
    MOLTEN_SIMD_AVX2,
    MOLTEN_SIMD_AVX512,
} molten_simd;

typedef void (*molten_gl_function)(void);
typedef molten_gl_function (*molten_gl_loader)(const char *name);

typedef struct molten_def {
    const char *preset;          /* used when there is no recipe */
    const molten_recipe *recipe; /* copied */
    int width, height;           /* of the picture, in pixels */
    molten_backend backend;
    molten_simd simd;
    int threads;                /* 0: as many as this process may use */
    molten_gl_loader gl_loader; /* such as eglGetProcAddress; its context must be current in every call on the scene */
    bool owns_gl_context;       /* nothing else uses the context, so its state need not be put back */
    double speed;               /* scene seconds for each second given to molten_advance */
    /* Hears each live command and change of aspect, as the event that would repeat it. It may not call the scene. */
    void (*recorder)(void *user, const molten_event *event);
    void *user;
} molten_def;

typedef struct molten_pixels {
    void *data;         /* 8-bit sRGB, four bytes a pixel, top row first */
    size_t stride;      /* bytes from one row to the next: a multiple of four */
    bool bgra;          /* the bytes run blue, green, red, alpha; otherwise red comes first */
    bool premultiplied; /* with look.transparent, colours are multiplied by alpha; otherwise alpha is straight */
} molten_pixels;

typedef struct molten_info {
    molten_backend backend; /* never AUTO; GL means compute shaders */
    const char *device;     /* lasts as long as the scene */
    const char *fallback;   /* why AUTO did not use the GL context that it was offered, or NULL */
    double time;            /* scene seconds */
    long long steps;        /* completed since time 0 */
    int columns, rows;      /* of a volcano's grid; 0 for a lamp */
    const char *scene;      /* "volcano" or "lamp" */
    double aspect;          /* the setting of that name, or what its "auto" comes to */
    double detail;          /* the share of the picture's resolution that molten_pace has left */
} molten_info;

/* The default volcano at 1280x720. */
MOLTEN_API molten_def molten_defaults(void);
MOLTEN_API molten_status molten_create(const molten_def *def, molten_scene **scene, molten_error *error);
/* Frees the scene, if there is one, and clears the pointer. */
MOLTEN_API void molten_destroy(molten_scene **scene);
MOLTEN_API molten_info molten_describe(const molten_scene *scene);
/* The lava carries over. A side of 0, as in a hidden window, counts as 1. */
MOLTEN_API molten_status molten_resize(molten_scene *scene, int width, int height, molten_error *error);

/* For live views: moves on by `seconds`, but drops what would take more than the setting `max_substeps`. */
MOLTEN_API molten_status molten_advance(molten_scene *scene, double seconds, molten_error *error);
/* For exports: takes every step up to scene time `time`, which cannot lie in the past. */
MOLTEN_API molten_status molten_advance_to(molten_scene *scene, double time, molten_error *error);

/* For exports: makes the picture `seconds` from now the same as the picture now, with no jump on the way. Both first
 * skip ahead, off the clock, to a place where that can be done: a volcano by up to 4 s, and a lamp by up to 15 minutes.
 */
MOLTEN_API molten_status molten_loop(molten_scene *scene, double seconds, molten_error *error);

/* For live views: the last frame took `seconds`, and had `budget`. A scene that keeps running over draws at a lower
 * resolution and enlarges it, and goes back up when it can. The motion stays the same. An infinite budget, as for a
 * screenshot, brings full resolution back at once. */
MOLTEN_API molten_status molten_pace(molten_scene *scene, double seconds, double budget, molten_error *error);

/* One line of the command language, such as "erupt 0.5 0.5". */
MOLTEN_API molten_status molten_command(molten_scene *scene, const char *command, molten_error *error);
MOLTEN_API molten_status molten_set(molten_scene *scene, const char *name, const char *value, molten_error *error);
MOLTEN_API molten_status molten_get(const molten_scene *scene, const char *name, molten_setting *setting,
                                    molten_error *error);
/* The scene's settings as they stand, in the table's order. Returns false past the last. */
MOLTEN_API bool molten_setting_at(const molten_scene *scene, size_t index, molten_setting *setting);
/* A new recipe with those settings and the first recipe's blobs, but no events. */
MOLTEN_API molten_status molten_snapshot(const molten_scene *scene, molten_recipe **recipe, molten_error *error);
/* The volcano's click. A plain one has strength 1. */
MOLTEN_API molten_status molten_erupt(molten_scene *scene, double x, double y, double strength, molten_error *error);
/* The volcano's drag, from (x0, y0) to (x1, y1) over `seconds`. */
MOLTEN_API molten_status molten_fault(molten_scene *scene, double x0, double y0, double x1, double y1, double seconds,
                                      molten_error *error);
/* The lamp's click. */
MOLTEN_API molten_status molten_poke(molten_scene *scene, double x, double y, molten_error *error);

/* ---- A mouse or a finger, turned into those gestures. `seconds` is on any steady clock. ---- */

/* Starts as zeros. Keep one for each finger. */
typedef struct molten_pointer {
    bool down, dragging;
    double x, y, seconds; /* where and when its last gesture ended */
} molten_pointer;

MOLTEN_API void molten_press(molten_scene *scene, molten_pointer *pointer, double x, double y, double seconds);
/* Once a frame is enough: each call while the pointer is down is one straight piece of the drag. */
MOLTEN_API void molten_drag(molten_scene *scene, molten_pointer *pointer, double x, double y, double seconds);
MOLTEN_API void molten_release(molten_scene *scene, molten_pointer *pointer, double x, double y, double seconds);
/* The wheel: turns magma pressure or the lamp's temperature by so many notches, and describes where that leaves it. */
MOLTEN_API molten_setting molten_scroll(molten_scene *scene, double notches);

/* ---- Pictures ---- */

/* With `pixels` NULL the picture is drawn but stays on the device, as a benchmark wants. */
MOLTEN_API molten_status molten_draw(molten_scene *scene, const molten_pixels *pixels, molten_error *error);
/* GL back ends only: fills the bottom left of a framebuffer that is not multisampled. 0 is the window's. Any
 * alpha is premultiplied. */
MOLTEN_API molten_status molten_draw_gl(molten_scene *scene, unsigned framebuffer, molten_error *error);
/* Waits until the device has done all that it was given. */
MOLTEN_API molten_status molten_finish(molten_scene *scene, molten_error *error);

/* ---- The simulation's numbers. A volcano's units are domain heights and seconds. ---- */

typedef struct molten_flow {
    double kinetic_energy; /* the mean of half the squared speed */
    double max_speed, mean_temperature;
    double divergence_before, divergence_after; /* the rms that the latest projection met and left, vents excluded */
} molten_flow;

typedef struct molten_blob {
    const char *id; /* lasts until the scene next changes */
    double position[3], velocity[3], temperature;
} molten_blob;

MOLTEN_API molten_status molten_measure_flow(molten_scene *scene, molten_flow *flow, molten_error *error);
/* At cell centres, top row first: rows x columns x (rightward, upward), and rows x columns. */
MOLTEN_API molten_status molten_read_fields(molten_scene *scene, float *velocity, float *temperature,
                                            molten_error *error);
/* Returns false past a lamp's last blob, and for a volcano. */
MOLTEN_API bool molten_blob_at(const molten_scene *scene, size_t index, molten_blob *blob);

#ifdef __cplusplus
}
#endif

#endif

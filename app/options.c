#include "options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

static const struct {
    const char *name, *usage, *help;
} JOBS[] = {
    [WINDOW] = {"", "[SCENE]", "a window; the default scene is the volcano"},
    [TERM] = {"term", "term [SCENE]", "the same, in the terminal"},
    [RENDER] = {"render", "render SCENE -o FILE",
                ".png, .mp4, .webm, .mov, .gif, numbered pictures (DIR/) or raw RGBA (-)"},
    [TRACE] = {"trace", "trace SCENE", "the simulation's numbers, as CSV"},
    [BENCH] = {"bench", "bench SCENE", "the mean time of a step and of a frame"},
    [SHOW] = {"show", "show SCENE", "the complete scene file, each setting with its help and range"},
    [LIST] = {"list", "list", "the presets"},
};

static const char *const BACKENDS[] = {"auto", "cpu", "gl", "gl-fragment", NULL};
static const char *const SIMD_KINDS[] = {"auto", "portable", "avx2", "avx512", NULL};

enum { LIVE = 1 << WINDOW | 1 << TERM, RUNNING = LIVE | 1 << RENDER | 1 << TRACE | 1 << BENCH, ALL = ~0 };
enum {
    OUTPUT,
    SET,
    SEED,
    BACKEND,
    SIMD,
    THREADS,
    SIZE,
    FPS,
    START,
    DURATION,
    SPEED,
    AUDIO,
    LOOP,
    TRANSPARENT,
    EVERY,
    FIELDS,
    RECORD,
    EVENTS,
    FULLSCREEN,
    MONITOR,
    WALLPAPER,
    ROOT,
    WINDOW_ID,
    SCENE,
    ASK_HELP,
    ASK_VERSION
};

static const struct {
    const char *name, *value, *help;
    int jobs;
    double low, high;
} OPTIONS[] = {
    [OUTPUT] = {"output", "FILE", "where render writes; also -o", .jobs = 1 << RENDER},
    [SET] = {"set", "SECTION.KEY=VALUE", "override one setting; repeatable", .jobs = RUNNING | 1 << SHOW},
    [SEED] = {"seed", "N", "the randomness; fixed by default, but fresh in a live view", .jobs = RUNNING | 1 << SHOW},
    [BACKEND] = {"backend", "auto|cpu|gl|gl-fragment", "auto is a hardware GPU, else the CPU", .jobs = RUNNING},
    [SIMD] = {"simd", "auto|portable|avx2|avx512", "the CPU back end's instruction set", .jobs = RUNNING},
    [THREADS] = {"threads", "N", "CPU threads; default: all that the process may use", RUNNING, 1, MOLTEN_MAX_THREADS},
    [SIZE] = {"size", "WxH", "the picture's size in pixels", RUNNING & ~(1 << TERM), 1, MOLTEN_MAX_SIDE},
    [FPS] = {"fps", "N", "frames a second, or a live view's cap", RUNNING & ~(1 << TRACE), 0.001, 1000},
    [START] = {"start", "S", "the scene time to begin at", RUNNING, 0, MOLTEN_MAX_SECONDS},
    [DURATION] = {"duration", "S", "how long to run", RUNNING, 0, MOLTEN_MAX_SECONDS},
    [SPEED] = {"speed", "X", "scene seconds for each second watched", RUNNING & ~(1 << TRACE), 0.001, 1000},
    [AUDIO] = {"audio", "FILE|-", "let sound drive the scene", .jobs = LIVE | 1 << RENDER},
    [LOOP] = {"loop", NULL, "make the clip a seamless loop", .jobs = 1 << RENDER},
    [TRANSPARENT] = {"transparent", NULL, "real alpha in place of the backdrop", .jobs = 1 << TERM | 1 << RENDER},
    [EVERY] = {"every", "S", "the time between trace's rows; default 1", 1 << TRACE, 1e-6, MOLTEN_MAX_SECONDS},
    [FIELDS] = {"fields", "DIR", "where trace writes the final fields, as .npy", .jobs = 1 << TRACE},
    [RECORD] = {"record", "FILE", "save a live run as a scene file", .jobs = LIVE},
    [EVENTS] = {"events", "-", "take live commands from standard input, one a line", .jobs = LIVE},
    [FULLSCREEN] = {"fullscreen", NULL, "fill the monitor", .jobs = 1 << WINDOW},
    [MONITOR] = {"monitor", "N", "the monitor to open on, counted from 1", 1 << WINDOW, 1, 64},
    [WALLPAPER] = {"wallpaper", NULL, "be the desktop's background (X11)", .jobs = 1 << WINDOW},
    [ROOT] = {"root", NULL, "draw on the root window, or XScreenSaver's (X11)", .jobs = 1 << WINDOW},
    [WINDOW_ID] = {"window-id", "ID", "draw in another program's window (X11)", .jobs = 1 << WINDOW},
    [SCENE] = {"scene", "SCENE", "the scene, for a host that can pass only options", .jobs = RUNNING | 1 << SHOW},
    [ASK_HELP] = {"help", NULL, "this text; also -h", .jobs = ALL},
    [ASK_VERSION] = {"version", NULL, "the version", .jobs = ALL},
};

const char *backend_name(molten_backend backend) { return BACKENDS[backend]; }

void options_print_help(void) {
    puts("Real-time lava: a volcano and a lava lamp.\n");
    for (int i = 0; i < COUNT_OF(JOBS); i++) printf("  molten %-27s %s\n", JOBS[i].usage, JOBS[i].help);
    puts("\nSCENE is a scene file or a preset, such as volcano, lamp or volcano:original.\n");
    for (int i = 0; i < COUNT_OF(OPTIONS); i++) {
        const int name_width = (int)strlen(OPTIONS[i].name);
        printf("  --%s %-*s %s\n", OPTIONS[i].name, 31 - name_width, OPTIONS[i].value ? OPTIONS[i].value : "",
               OPTIONS[i].help);
    }
    puts("\nIn a live view: click, drag and turn the wheel. H lists the keys, and Q quits.");
}

/* Reads a number in the option's range, and leaves `*text` after it. */
static bool take_number(int option, const char **text, bool whole, double *number) {
    char digits[64];
    const int length = (int)strspn(*text, whole ? "0123456789" : "0123456789+-.eE");
    snprintf(digits, sizeof digits, "%.*s", length, *text);
    char *end = NULL;
    *number = strtod(digits, &end);
    *text += end - digits;
    return end != digits && *number >= OPTIONS[option].low && *number <= OPTIONS[option].high;
}

static Exit out_of_range(int option, const char *kind, const char *text) {
    return misused("--%s must be a %s from %.10g to %.10g, not '%s'", OPTIONS[option].name, kind, OPTIONS[option].low,
                   OPTIONS[option].high, text);
}

static Exit read_number(int option, const char *text, double *number) {
    const char *rest = text;
    return take_number(option, &rest, false, number) && !*rest ? DONE : out_of_range(option, "number", text);
}

static Exit read_count(int option, const char *text, int *count) {
    const char *rest = text;
    double number = 0;
    if (!take_number(option, &rest, true, &number) || *rest) return out_of_range(option, "whole number", text);
    *count = (int)number;
    return DONE;
}

static Exit read_window_id(const char *source, const char *text, unsigned long *id) {
    const unsigned long highest = 0x1FFFFFFF; /* in the X protocol */
    char *end = NULL;
    *id = strtoul(text, &end, strpbrk(text, "abcdefxABCDEFX") ? 16 : 10);
    if (*id > 0 && *id <= highest && !*end) return DONE;
    return misused("%s must be a window's id, such as 0x1a00007, not '%s'", source, text);
}

static Exit read_size(const char *text, Options *options) {
    const char *rest = text;
    double width = 0, height = 0;
    const bool has_width = take_number(SIZE, &rest, true, &width) && (*rest == 'x' || *rest == 'X');
    rest += has_width;
    if (!has_width || !take_number(SIZE, &rest, true, &height) || *rest)
        return misused("--size must be WIDTHxHEIGHT, each from 1 to %d, not '%s'", MOLTEN_MAX_SIDE, text);
    options->width = (int)width;
    options->height = (int)height;
    return DONE;
}

static Exit read_word(int option, const char *text, const char *const *words, unsigned *index) {
    for (*index = 0; words[*index]; ++*index)
        if (strcasecmp(text, words[*index]) == 0) return DONE;
    return misused("--%s must be %s, not '%s'", OPTIONS[option].name, OPTIONS[option].value, text);
}

static Exit read_option(int option, const char *text, Options *options) {
    switch (option) {
    case OUTPUT: options->output = text; break;
    case SET: options->sets[options->set_count++] = text; break;
    case SEED: options->seed = text; break;
    case AUDIO: options->audio = text; break;
    case LOOP: options->loop = true; break;
    case TRANSPARENT: options->sets[options->set_count++] = "look.transparent=true"; break;
    case FIELDS: options->fields = text; break;
    case RECORD: options->record = text; break;
    case FULLSCREEN: options->fullscreen = true; break;
    case WALLPAPER: options->wallpaper = true; break;
    case ROOT: options->root = true; break;
    case SCENE: options->scene = text; break;
    case EVENTS:
        options->events = true;
        return strcmp(text, "-") == 0 ? DONE : misused("--events takes -, for standard input, not '%s'", text);
    case WINDOW_ID: return read_window_id("--window-id", text, &options->window_id);
    case BACKEND: return read_word(option, text, BACKENDS, &options->backend);
    case SIMD: return read_word(option, text, SIMD_KINDS, &options->simd);
    case SIZE: return read_size(text, options);
    case FPS: return read_number(option, text, &options->fps);
    case START: return read_number(option, text, &options->start);
    case DURATION: return read_number(option, text, &options->duration);
    case SPEED: return read_number(option, text, &options->speed);
    case EVERY: return read_number(option, text, &options->every);
    case THREADS: return read_count(option, text, &options->threads);
    case MONITOR: return read_count(option, text, &options->monitor);
    default: options->job = option == ASK_HELP ? HELP : VERSION;
    }
    return DONE;
}

/* Notes each option that was given as a bit of `*given`. */
static Exit read_options(int argc, char **argv, Options *options, unsigned *given) {
    enum { FIRST_CODE = 256 };
    struct option table[COUNT_OF(OPTIONS) + 1] = {{0}};
    for (int i = 0; i < COUNT_OF(OPTIONS); i++)
        table[i] =
            (struct option){OPTIONS[i].name, OPTIONS[i].value ? required_argument : no_argument, NULL, FIRST_CODE + i};
    opterr = 0;
    /* Screensaver hosts spell long options with one dash. */
    for (int code = 0; (code = getopt_long_only(argc, argv, ":o:h", table, NULL)) != -1;) {
        if (code == ':') return misused("%s needs a value", argv[optind - 1]);
        if (code == '?' && optopt > 0 && optopt < FIRST_CODE)
            return misused("unknown option '-%c'; see molten --help", optopt);
        if (code == '?' && optopt > 0) return misused("--%s takes no value", OPTIONS[optopt - FIRST_CODE].name);
        if (code == '?') return misused("unknown option '%s'; see molten --help", argv[optind - 1]);
        const int option = code == 'o' ? OUTPUT : code == 'h' ? ASK_HELP : code - FIRST_CODE;
        *given |= 1U << option;
        const Exit result = read_option(option, optarg, options);
        if (result != DONE) return result;
    }
    return DONE;
}

static Exit complete_live(Options *options) {
    unsigned seed = 0;
    if (getentropy(&seed, sizeof seed) != 0) return failed("cannot get a random seed; give --seed");
    snprintf(options->fresh_seed, sizeof options->fresh_seed, "%u", seed);
    if (options->events && options->audio && strcmp(options->audio, "-") == 0)
        return misused("--events and --audio cannot both read standard input");
    const char *saver = getenv("XSCREENSAVER_WINDOW");
    if (options->job != WINDOW || options->window_id || !saver || !*saver) return DONE;
    return read_window_id("XSCREENSAVER_WINDOW", saver, &options->window_id);
}

Exit options_parse(int argc, char **argv, Options *options) {
    *options = (Options){.sets = calloc((size_t)argc + 1, sizeof *options->sets), .speed = 1, .duration = -1};
    if (!options->sets) return failed("out of memory");
    unsigned given = 0;
    const Exit result = read_options(argc, argv, options, &given);
    if (result != DONE || options->job != WINDOW) return result;

    char **word = argv + optind;
    for (Job job = TERM; *word && (int)job < COUNT_OF(JOBS); job++)
        if (strcmp(*word, JOBS[job].name) == 0) options->job = job;
    if (*word && strcmp(*word, "help") == 0) return read_option(ASK_HELP, NULL, options);
    if (options->job == WINDOW && *word && word[1])
        return misused("'%s' is not a command, so '%s' cannot follow it; see molten --help", *word, word[1]);
    word += options->job != WINDOW;
    if (!options->scene) options->scene = *word && options->job != LIST ? *word++ : "volcano";
    if (*word) return misused("unexpected '%s' after '%s'; see molten --help", *word, word[-1]);
    for (int i = 0; i < COUNT_OF(OPTIONS); i++)
        if (given >> i & 1 && !(OPTIONS[i].jobs >> options->job & 1))
            return misused("--%s does not apply to %s", OPTIONS[i].name,
                           options->job == WINDOW ? "a window" : JOBS[options->job].name);
    if (options->job == RENDER && !options->output) return misused("render needs -o FILE");
    if (options->start + options->duration > MOLTEN_MAX_SECONDS)
        return misused("--start and --duration would run past %d s, where scene time ends", MOLTEN_MAX_SECONDS);
    return LIVE >> options->job & 1 ? complete_live(options) : DONE;
}

void options_free(Options *options) { free(options->sets); }

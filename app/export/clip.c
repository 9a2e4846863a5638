#include "export/clip.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "stage.h"

static const double USUAL_FPS = 60, USUAL_SECONDS = 10;
static const double GIF_FPS = 25, GIF_TOP_FPS = 50; /* delays are in centiseconds, and browsers stretch any under 2 */
static const double START_SLACK = 1e-5;             /* seconds: 0.33333 means frame 10 at 30 fps */
static const double LONGEST_SOUND_HOURS = 4;        /* so that an endless stream cannot fill the disk */
enum { USUAL_HEIGHT = 1080, GIF_HEIGHT = 360, SECONDS_AN_HOUR = 3600 };

static bool is_ever_transparent(const molten_recipe *recipe) {
    molten_setting setting;
    for (size_t i = 0; molten_recipe_setting_at(recipe, i, &setting); i++)
        if (strcmp(setting.key, "transparent") == 0 && strcmp(setting.value, "true") == 0) return true;
    molten_event event;
    for (size_t i = 0; molten_recipe_event_at(recipe, i, &event); i++)
        if (strcmp(event.command, "set look.transparent true") == 0) return true;
    return false;
}

static Exit plan_picture(Clip *clip, const Options *options, const molten_recipe *recipe) {
    const Format *format = clip->format;
    const molten_def def = def_for(options, recipe, format->form == GIF ? GIF_HEIGHT : USUAL_HEIGHT);
    clip->width = def.width + (format->even_sides && !options->width ? def.width % 2 : 0);
    clip->height = def.height;
    clip->transparent = is_ever_transparent(recipe);
    if (format->even_sides && (clip->width % 2 || clip->height % 2))
        return misused("%s needs an even width and height, not %dx%d", format->name, clip->width, clip->height);
    if (clip->transparent && !format->has_alpha)
        return misused("%s has no alpha channel: for a transparent scene, write .webm, .mov, .png or DIR/",
                       format->name);
    return DONE;
}

static Exit plan_frames(Clip *clip, const Options *options) {
    const Form form = clip->format->form;
    clip->fps = form == GIF ? GIF_FPS : USUAL_FPS;
    if (options->fps > 0) clip->fps = options->fps;
    if (form == GIF && clip->fps > GIF_TOP_FPS)
        return misused("a GIF plays at up to %g fps, not %g: use --fps 25 or 50", GIF_TOP_FPS, clip->fps);
    clip->first = options->start / clip->speed * clip->fps;
    if (fabs(round(clip->first) - clip->first) / clip->fps * clip->speed < START_SLACK)
        clip->first = round(clip->first);

    const bool timed = options->duration >= 0, encoded = form == VIDEO || form == GIF;
    double seconds = encoded ? USUAL_SECONDS : 0;
    clip->ends_with_sound = !timed && options->audio && form != STILL;
    if (clip->ends_with_sound) seconds = LONGEST_SOUND_HOURS * SECONDS_AN_HOUR;
    if (timed) seconds = options->duration;
    clip->frames = seconds > 0 || encoded ? llround(seconds * clip->fps) : 1;
    if (clip->frames == 0) return misused("--duration %g holds no frame at %g fps", seconds, clip->fps);
    if (form == STILL && clip->frames > 1)
        return misused("%s holds one frame; for a --duration, write a video or DIR/", options->output);
    if (clip_scene_time(clip, clip->frames - 1) > MOLTEN_MAX_SECONDS)
        return misused("the clip would run past %d s, where scene time ends", MOLTEN_MAX_SECONDS);
    return DONE;
}

static Exit check_loop(const Clip *clip, const Options *options) {
    if (options->audio) return misused("--loop cannot go with --audio: a scene that follows sound does not come round");
    if (options->duration < 0) return misused("--loop needs a --duration");
    if (clip->frames < 2) return misused("--loop needs a --duration of at least two frames");
    return DONE;
}

static bool is_same_file(const char *path, const char *other_path) {
    struct stat file, other;
    return stat(path, &file) == 0 && stat(other_path, &other) == 0 && file.st_dev == other.st_dev &&
           file.st_ino == other.st_ino;
}

Exit clip_plan(Clip *clip, const Options *options, const molten_recipe *recipe) {
    const char *output = options->output;
    *clip = (Clip){format_of(output), .speed = options->speed};
    if (!clip->format)
        return misused("cannot tell what to write from '%s': use .png, .mp4, .webm, .mov, .gif, DIR/ or -", output);
    if (clip->format->form == RAW && isatty(STDOUT_FILENO))
        return misused("raw frames are not for a terminal: redirect them");
    if (options->audio && is_same_file(output, strcmp(options->audio, "-") == 0 ? "/dev/stdin" : options->audio))
        return misused("%s is the sound's own file: write the clip to another", output);
    if (options->loop && clip->format->form == STILL) return misused("--loop needs a video or DIR/, not one picture");
    Exit result = plan_picture(clip, options, recipe);
    if (result == DONE) result = plan_frames(clip, options);
    return result == DONE && options->loop ? check_loop(clip, options) : result;
}

Exit clip_fit_to_sound(Clip *clip, double sound_seconds) {
    const double frames = ceil((sound_seconds - START_SLACK) * clip->fps - clip->first);
    if (frames < 1) return misused("the sound ends at %g s, before --start", sound_seconds);
    if (frames >= (double)clip->frames)
        return misused("the sound runs for %g hours or more: give a --duration", LONGEST_SOUND_HOURS);
    clip->frames = (long long)frames;
    return DONE;
}

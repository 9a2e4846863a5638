/* --audio: sound, decoded by ffmpeg, drives a scene through its public commands, so a recorder hears them too.
 * Second t of the sound belongs to scene time t x speed. Without --audio the Sound is NULL, which every call that
 * drives or closes accepts. */
#pragma once

#include "export/ffmpeg.h"
#include "options.h"

typedef struct Sound Sound;

/* Call it whatever opening returned. Clears the pointer. */
void sound_close(Sound **sound);

/* ---- Live ---- */

/* The sound's clock starts here. Open it before the scene, or a live stream would queue up and be heard late. */
Exit sound_open_live(Sound **sound, const Options *options);
/* Once a frame: acts on what has arrived, but no faster than it would play. Never waits. Fails if a file holds no
 * sound; a stream that breaks is reported, and then, as after any ending, the scene runs on in silence. With no
 * scene, what arrives is only used up. */
Exit sound_listen(Sound *sound, molten_scene *scene);
/* Takes back what loudness has added to the scene's setting, until the next sound_listen. Call it before turning or
 * keeping the settings, or that addition would pass for the user's own choice. */
void sound_let_go(Sound *sound, molten_scene *scene);

/* ---- Offline ---- */

/* Decodes the first `seconds` of the sound to a scratch file. */
Exit sound_open_offline(Sound **sound, const Options *options, double seconds);
/* How much of it there turned out to be. */
double sound_seconds(const Sound *sound);
/* As run_until, for a scene that has had no other driver since time 0. Where it stops on the way makes no difference.
 */
Exit sound_run_until(Sound *sound, molten_scene *scene, double time);
/* Adds the sound from second `start` as an input of an encoder. */
void sound_feed(const Sound *sound, double start, FfmpegCommand *encoder);

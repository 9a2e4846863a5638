#include "export/ear.h"

#include <math.h>

static const double FULL_SCALE = 32768;
static const double QUIET_DB = -48, LOUD_DB = -9; /* rms, against full scale: loudness 0 and 1 */
static const double ATTACK_SECONDS = 0.06, RELEASE_SECONDS = 0.35;
static const double BASS_HERTZ = 160;
static const double USUAL_SECONDS = 0.4, PEAK_SECONDS = 0.5; /* how long a band remembers each */
static const double BEAT_RATIO = 2;                          /* of a beat's power to the usual */
static const double LEAST_SHARE = 0.3; /* of all the usual power, that a band must gain: a faint one is mostly noise */
static const double HISS = 1e-9;       /* far below one bit, and keeps the filter out of slow subnormal numbers */

/* The share of the way to its target that a value goes in one block. */
static double pull(double seconds) { return 1 - exp(-1 / (seconds * BLOCKS_PER_SECOND)); }

static double loudness_of(double power) {
    return fmin(fmax((10 * log10(power + HISS) - QUIET_DB) / (LOUD_DB - QUIET_DB), 0), 1);
}

/* Whether the band leaps above both its usual power and the fading memory of its last peak. */
static bool leaps(Band *band, double block_power, double least_gain) {
    const double power = 0.5 * (block_power + band->previous); /* one block is shorter than a bass note's period */
    const double excess = power - band->usual;                 /* fades as a held note becomes the usual thing */
    const bool leapt = power > BEAT_RATIO * band->usual && excess > fmax(least_gain, band->peak);
    band->previous = block_power;
    band->usual += pull(USUAL_SECONDS) * excess;
    band->peak = fmax(excess, band->peak * (1 - pull(PEAK_SECONDS)));
    return leapt && loudness_of(power) > 0;
}

Heard ear_hear(Ear *ear, const Block *block) {
    const double smoothing = 2 * M_PI * BASS_HERTZ / SAMPLE_RATE, share = 1.0 / (BLOCK_SAMPLES * CHANNELS);
    double power = 0, bass_power = 0;
    for (int i = 0; i < BLOCK_SAMPLES; i++)
        for (int channel = 0; channel < CHANNELS; channel++) {
            const double sample = block->samples[i][channel] / FULL_SCALE + HISS;
            double *low = ear->low_pass[channel];
            low[0] += smoothing * (sample - low[0]);
            low[1] += smoothing * (low[0] - low[1]);
            power += share * sample * sample;
            bass_power += share * low[1] * low[1];
        }

    const double loudness = loudness_of(power), least_gain = LEAST_SHARE * ear->whole.usual;
    ear->loudness += pull(loudness > ear->loudness ? ATTACK_SECONDS : RELEASE_SECONDS) * (loudness - ear->loudness);
    const bool thump = leaps(&ear->bass, bass_power, least_gain), crack = leaps(&ear->whole, power, least_gain);
    if (ear->deaf_blocks > 0) ear->deaf_blocks--;
    const bool beat = (thump || crack) && ear->deaf_blocks == 0;
    if (beat) ear->deaf_blocks = BEAT_GAP_BLOCKS;
    return (Heard){ear->loudness, beat ? fmax(loudness, ear->loudness) : 0};
}

/* Hears loudness and beats in sound, a block at a time. It never looks ahead, so a stream is heard as a file is. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { SAMPLE_RATE = 48000, CHANNELS = 2, BLOCKS_PER_SECOND = 100, BLOCK_SAMPLES = SAMPLE_RATE / BLOCKS_PER_SECOND };
enum { BEAT_GAP_BLOCKS = 20 }; /* at most 300 beats a minute */

typedef struct {
    int16_t samples[BLOCK_SAMPLES][CHANNELS];
} Block;

/* Both run from 0, for none, to 1. */
typedef struct {
    double loudness, beat;
} Heard;

/* Powers, where a full-scale square wave has 1. */
typedef struct {
    double previous, usual, peak;
} Band;

/* Starts as zeros. */
typedef struct {
    double low_pass[CHANNELS][2];
    Band bass, whole;
    double loudness;
    int deaf_blocks; /* left until another beat can count */
} Ear;

Heard ear_hear(Ear *ear, const Block *block);

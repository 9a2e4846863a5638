#include "export/conveyor.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "interrupt.h"

enum { SPARE_FRAMES = 2, NUDGE = SIGURG }; /* one being drawn, and one so that no worker waits for it */
static const double MOST_BYTES = 2e9;      /* of frames, however many cores there are */
static const long GLANCE_NANOSECONDS = 50000000, NANOSECONDS = 1000000000;

struct Conveyor {
    Destination destination;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    long long sent, claimed, delivered; /* counts of frames; frame n travels in slot n % slot_count */
    Exit result;
    bool closing;
    int worker_count, slot_count;
    pthread_t workers[MOLTEN_MAX_THREADS];
    Frame slots[MOLTEN_MAX_THREADS + SPARE_FRAMES];
};

static bool is_running(const Conveyor *conveyor) { return conveyor->result == DONE && !conveyor->closing; }

/* Called, and returns, with the lock held. */
static void carry(Conveyor *conveyor, Frame *frame) {
    const Destination *destination = &conveyor->destination;
    pthread_mutex_unlock(&conveyor->lock);
    Exit result = destination->pack ? destination->pack(destination->user, frame) : DONE;
    pthread_mutex_lock(&conveyor->lock);
    while (is_running(conveyor) && conveyor->delivered < frame->index)
        pthread_cond_wait(&conveyor->changed, &conveyor->lock);
    const bool wanted = result == DONE && is_running(conveyor);
    pthread_mutex_unlock(&conveyor->lock);
    if (wanted) result = destination->deliver(destination->user, frame);
    free(frame->packed);
    frame->packed = NULL;
    pthread_mutex_lock(&conveyor->lock);
    if (conveyor->result == DONE) conveyor->result = result;
    conveyor->delivered++;
    pthread_cond_broadcast(&conveyor->changed);
}

static void *work(void *user) {
    Conveyor *conveyor = user;
    pthread_mutex_lock(&conveyor->lock);
    while (is_running(conveyor)) {
        if (conveyor->claimed == conveyor->sent) pthread_cond_wait(&conveyor->changed, &conveyor->lock);
        else carry(conveyor, &conveyor->slots[conveyor->claimed++ % conveyor->slot_count]);
    }
    pthread_mutex_unlock(&conveyor->lock);
    return NULL;
}

static int core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : MOLTEN_MAX_THREADS;
}

static void wake(__attribute__((unused)) int signal) {}

Exit conveyor_open(Conveyor **conveyor, const Clip *clip, Destination destination, int threads) {
    Conveyor *opened = *conveyor = malloc(sizeof *opened);
    if (!opened) return failed("out of memory");
    const size_t stride = 4 * (size_t)clip->width, bytes = stride * (size_t)clip->height;
    if (!destination.pack) threads = 1;
    if (threads == 0) threads = (int)fmin(core_count(), MOLTEN_MAX_THREADS);
    const double slots = fmin(fmin(threads + SPARE_FRAMES, MOST_BYTES / (double)bytes), (double)clip->frames);
    *opened =
        (Conveyor){destination, PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .slot_count = (int)fmax(slots, 1)};
    for (int i = 0; i < opened->slot_count; i++) {
        opened->slots[i].pixels = (molten_pixels){malloc(bytes), stride};
        if (!opened->slots[i].pixels.data) return failed("out of memory");
    }
    sigaction(NUDGE, &(struct sigaction){.sa_handler = wake}, NULL);
    for (; opened->worker_count < threads && opened->worker_count < opened->slot_count; opened->worker_count++) {
        const int error = pthread_create(&opened->workers[opened->worker_count], NULL, work, opened);
        if (error) return failed("cannot start a thread: %s", strerror(error));
    }
    return DONE;
}

/* A signal wakes neither a wait nor a join, so each looks up now and then. */
static struct timespec next_glance(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    time.tv_nsec += GLANCE_NANOSECONDS;
    return (struct timespec){time.tv_sec + time.tv_nsec / NANOSECONDS, time.tv_nsec % NANOSECONDS};
}

static Exit wait_until_delivered(Conveyor *conveyor, long long count) {
    pthread_mutex_lock(&conveyor->lock);
    while (conveyor->result == DONE && conveyor->delivered < count && !interrupted()) {
        const struct timespec glance = next_glance();
        pthread_cond_timedwait(&conveyor->changed, &conveyor->lock, &glance);
    }
    const Exit result = conveyor->result;
    pthread_mutex_unlock(&conveyor->lock);
    return interrupted() ? failed("interrupted") : result;
}

Exit conveyor_take(Conveyor *conveyor, Frame **frame) {
    *frame = &conveyor->slots[conveyor->sent % conveyor->slot_count];
    return wait_until_delivered(conveyor, conveyor->sent - conveyor->slot_count + 1);
}

void conveyor_send(Conveyor *conveyor) {
    pthread_mutex_lock(&conveyor->lock);
    conveyor->slots[conveyor->sent % conveyor->slot_count].index = conveyor->sent;
    conveyor->sent++;
    pthread_cond_broadcast(&conveyor->changed);
    pthread_mutex_unlock(&conveyor->lock);
}

Exit conveyor_close(Conveyor **conveyor, Exit result) {
    Conveyor *closed = *conveyor;
    if (!closed) return result;
    if (result == DONE) result = wait_until_delivered(closed, closed->sent);
    pthread_mutex_lock(&closed->lock);
    closed->closing = true;
    pthread_cond_broadcast(&closed->changed);
    pthread_mutex_unlock(&closed->lock);
    /* A worker may be stuck writing to a pipe that nothing reads. */
    for (int i = 0; i < closed->worker_count; i++)
        for (struct timespec glance = next_glance(); pthread_timedjoin_np(closed->workers[i], NULL, &glance) != 0;
             glance = next_glance())
            pthread_kill(closed->workers[i], NUDGE);
    for (int i = 0; i < closed->slot_count; i++) free(closed->slots[i].pixels.data);
    free(closed);
    *conveyor = NULL;
    return result;
}

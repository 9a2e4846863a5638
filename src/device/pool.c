#include "device/pool.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

/* Long enough to bridge the gaps between one frame's kernels, and far shorter than the gap between frames. */
static const double SPIN_SECONDS = 150e-6;

struct Pool {
    PoolTask *task;
    void *job;
    int count;
    atomic_int unclaimed, unfinished, sleepers;
    atomic_bool closing;
    pthread_mutex_t lock;
    pthread_cond_t work_posted, work_done;
    int worker_count;
    pthread_t workers[];
};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static bool has_work(Pool *pool) { return pool->unclaimed > 0 || pool->closing; }
static bool is_done(Pool *pool) { return pool->unfinished == 0; }

static void wait_until(Pool *pool, bool (*ready)(Pool *), pthread_cond_t *signal) {
    if (ready(pool)) return;
    for (const double deadline = now() + SPIN_SECONDS; now() < deadline;)
        if (ready(pool)) return;
    pthread_mutex_lock(&pool->lock);
    pool->sleepers++;
    while (!ready(pool)) pthread_cond_wait(signal, &pool->lock);
    pool->sleepers--;
    pthread_mutex_unlock(&pool->lock);
}

static void wake(Pool *pool, pthread_cond_t *signal) {
    if (pool->sleepers == 0) return;
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(signal);
    pthread_mutex_unlock(&pool->lock);
}

static void work(Pool *pool) {
    for (int left = pool->unclaimed; left > 0;) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) continue;
        /* Only now may the job be read: it cannot change while this task is unfinished. */
        pool->task(pool->job, pool->count - left);
        if (--pool->unfinished == 0) wake(pool, &pool->work_done);
        left = pool->unclaimed;
    }
}

static void *serve(void *argument) {
    Pool *pool = argument;
    while (!pool->closing) {
        work(pool);
        wait_until(pool, has_work, &pool->work_posted);
    }
    return NULL;
}

int pool_default_threads(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

Pool *pool_create(int threads) {
    Pool *pool = calloc(1, sizeof *pool + (size_t)threads * sizeof *pool->workers);
    if (!pool) return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_posted, NULL);
    pthread_cond_init(&pool->work_done, NULL);
    /* Workers inherit this mask, so the host's signals stay with the host's threads. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (pool->worker_count < threads - 1 && !pthread_create(&pool->workers[pool->worker_count], NULL, serve, pool))
        pool->worker_count++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return pool;
}

void pool_destroy(Pool *pool) {
    pool->closing = true;
    wake(pool, &pool->work_posted);
    for (int i = 0; i < pool->worker_count; i++) pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->work_done);
    pthread_cond_destroy(&pool->work_posted);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

int pool_threads(const Pool *pool) { return pool->worker_count + 1; }

void pool_run(Pool *pool, PoolTask *task, void *job, int count) {
    if (count == 1) {
        task(job, 0);
        return;
    }
    pool->task = task;
    pool->job = job;
    pool->count = count;
    pool->unfinished = count;
    pool->unclaimed = count;
    wake(pool, &pool->work_posted);
    work(pool);
    wait_until(pool, is_done, &pool->work_done);
}

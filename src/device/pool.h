/* A pool of threads that share out numbered tasks. The caller works too, and waits only for tasks that another thread
 * has begun, so a worker that the system is slow to wake holds nothing up. */
#pragma once

typedef struct Pool Pool;
typedef void PoolTask(void *job, int index);

/* The processors that this process may use. */
int pool_default_threads(void);
/* `threads` counts the caller. Returns NULL without memory; makes do with fewer threads if it must. */
Pool *pool_create(int threads);
void pool_destroy(Pool *pool);
int pool_threads(const Pool *pool);
/* Returns once task(job, 0) to task(job, count - 1) have all run. */
void pool_run(Pool *pool, PoolTask *task, void *job, int count);

/* A bounded queue of jobs. */
#include <stdlib.h>
#include "queue.h"

#define QUEUE_LIMIT 64
#define NEXT(q, i) /* wraps around */ \
    (((i) + 1) % (q)->size)

typedef void (*job_fn)(void *data);

typedef struct {
    job_fn run;
    void *data;
} job;

/* Jobs wait here. */
typedef struct queue_s {
    job items[QUEUE_LIMIT];
    union {
        int size;
        long padding;
    };
} queue_t;

enum state { IDLE, BUSY = 2 };

static const char *const names[] = { "idle", "busy" };
static int is_full(const queue_t *q);

/* Makes an empty queue. */
QUEUE_API queue_t *
queue_new(void)
{
    return calloc(1, sizeof(queue_t));
}

#ifdef _WIN32
static int WINAPI wait_for(HANDLE event) {
#else
static int wait_for(int event) {
#endif
    return event != 0;
}

#if 0
This isn't code.
#else
static int is_full(const queue_t *q) { return q->size == QUEUE_LIMIT; }
#endif

QUEUE_EXPORT(int) queue_log(const char *format, ...) PRINTF_LIKE(1, 2);

void (*queue_handler(int signal))(int)
{
    return NULL;
}

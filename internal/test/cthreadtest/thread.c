//go:build cgo && (linux || windows)

#include <stdlib.h>

#include "_cgo_export.h"

// A signal can interrupt the wait.
static void await(sem_t *semaphore) {
	while (sem_wait(semaphore) != 0) {
	}
}

static void *work(void *argument) {
	worker *w = argument;
	for (await(&w->asked); w->function != 0; await(&w->asked)) {
		callGo(w->function);
		sem_post(&w->returned);
	}
	return NULL;
}

worker *startWorker(void) {
	worker *w = calloc(1, sizeof *w);
	if (w == NULL || sem_init(&w->asked, 0, 0) != 0 || sem_init(&w->returned, 0, 0) != 0 ||
	    pthread_create(&w->thread, NULL, work, w) != 0) {
		abort();
	}
	return w;
}

void callOnWorker(worker *w, uintptr_t function) {
	w->function = function;
	sem_post(&w->asked);
	await(&w->returned);
}

void stopWorker(worker *w) {
	w->function = 0;
	sem_post(&w->asked);
	pthread_join(w->thread, NULL);
	sem_destroy(&w->asked);
	sem_destroy(&w->returned);
	free(w);
}

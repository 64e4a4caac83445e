#include <pthread.h>
#include <semaphore.h>
#include <stdint.h>

// A worker is a thread that calls into Go each time it is asked to. Between two
// calls it waits in C.
typedef struct {
	pthread_t thread;
	sem_t asked, returned;
	uintptr_t function; // a cgo.Handle, or 0 to end the thread
} worker;

worker *startWorker(void);
void callOnWorker(worker *w, uintptr_t function);
void stopWorker(worker *w);

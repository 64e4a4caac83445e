package behaviourtest

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/internal/test/world"
	"github.com/google/go-cmp/cmp"
)

// endlessJob works until it is cancelled, and then sends its context's error.
func endlessJob() (*coroutine.Job[string], <-chan error) {
	cancelled := make(chan error, 1)
	return coroutine.Async(func(ctx context.Context) (string, error) {
		<-ctx.Done()
		cancelled <- ctx.Err()
		return "too late", nil
	}), cancelled
}

func TestAsyncGivesWhatWorkReturned(t *testing.T) {
	w := world.New(t)
	corrupt, release := errors.New("save is corrupt"), make(chan struct{})
	job := coroutine.Async(func(context.Context) (string, error) {
		<-release
		return "half a save", corrupt
	})
	task := w.Play(job)
	w.Frames(3)
	if _, err := job.Result(); err == nil || job.Done() || task.Done() {
		t.Errorf("at work: error %v, job done %t, task done %t", err, job.Done(), task.Done())
	}
	close(release)
	tickUntilNoTask(w)
	if save, err := job.Result(); save != "half a save" || err != corrupt || !job.Done() || task.Err() != nil {
		t.Errorf("result %q, %v; done %t; task error %v", save, err, job.Done(), task.Err())
	}
}

func TestAsyncWorksOncePerWait(t *testing.T) {
	w := world.New(t)
	// There is no lock, so the race detector checks that one wait's work is over
	// before the next begins.
	saves := 0
	job := coroutine.Async(func(context.Context) (int, error) {
		saves++
		return saves, nil
	})
	w.Play(coroutine.Repeat(50, job))
	tickUntilNoTask(w)
	if last, err := job.Result(); last != 50 || saves != 50 || err != nil {
		t.Errorf("%d saves, with result %d, %v; want 50", saves, last, err)
	}
}

func TestAsyncPanicIsItsResult(t *testing.T) {
	w := world.New(t)
	job := coroutine.Async(func(context.Context) (int, error) { panic("disk on fire") })
	w.Play(job)
	tickUntilNoTask(w)
	var panicked *coroutine.PanicError
	if _, err := job.Result(); !errors.As(err, &panicked) {
		t.Fatalf("error = %v, want a *PanicError", err)
	}
	if panicked.Value != "disk on fire" || !strings.Contains(string(panicked.Stack), t.Name()) {
		t.Errorf("panic %v, with stack:\n%s", panicked.Value, panicked.Stack)
	}
}

func TestAsyncGoexitEndsTheWait(t *testing.T) {
	w := world.New(t)
	job := coroutine.Async(func(context.Context) (int, error) {
		runtime.Goexit()
		return 0, nil
	})
	w.Play(job)
	tickUntilNoTask(w)
	if _, err := job.Result(); err == nil || !strings.Contains(err.Error(), "Goexit") {
		t.Errorf("error = %v, want one that names Goexit", err)
	}
}

func TestAsyncContextEndsWithTheWait(t *testing.T) {
	for name, cancel := range map[string]func(*world.World, coroutine.Instruction){
		"stop":  func(w *world.World, job coroutine.Instruction) { w.Play(job).Stop() },
		"close": func(w *world.World, job coroutine.Instruction) { w.Play(job); w.Close() },
		"timeout": func(w *world.World, job coroutine.Instruction) {
			w.Play(coroutine.Timeout(job, world.Step))
			w.Frames(1)
		},
		"lost race": func(w *world.World, job coroutine.Instruction) {
			w.Play(coroutine.WaitAny(job, coroutine.WaitFrames(0)))
		},
		"failed sibling": func(w *world.World, job coroutine.Instruction) {
			w.Play(coroutine.Try(coroutine.WaitAll(job, coroutine.Fail(errors.New("no map")))))
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := world.New(t)
			job, cancelled := endlessJob()
			cancel(w, job)
			if err := <-cancelled; err != context.Canceled {
				t.Errorf("the work saw %v, want context.Canceled", err)
			}
			w.Frames(3)
			if value, err := job.Result(); value != "" || err != context.Canceled || !job.Done() {
				t.Errorf("result %q, %v; done %t", value, err, job.Done())
			}
			w.Expect()
		})
	}
}

func TestAsyncContextEndsAfterSuccess(t *testing.T) {
	w := world.New(t)
	job := coroutine.Async(func(ctx context.Context) (context.Context, error) { return ctx, ctx.Err() })
	w.Play(job)
	tickUntilNoTask(w)
	if ctx, err := job.Result(); err != nil || ctx.Err() == nil {
		t.Errorf("context's error: %v at work and %v afterwards; want it only afterwards", err, ctx.Err())
	}
}

func TestAsyncIgnoresTheResultOfAnEarlierWait(t *testing.T) {
	w := world.New(t)
	begun, stale := make(chan struct{}, 2), make(chan struct{})
	job := coroutine.Async(func(ctx context.Context) (string, error) {
		begun <- struct{}{}
		<-ctx.Done()
		stale <- struct{}{}
		return "stale", nil
	})
	w.Play(job).Stop()
	second := w.Play(job)
	<-begun
	<-begun
	<-stale
	for range 100 {
		runtime.Gosched()
		w.Frames(1)
	}
	if job.Done() || second.Done() {
		t.Error("the first wait's work ended the second wait")
	}
	second.Stop()
	<-stale
}

func TestAsyncManyJobsSomeStopped(t *testing.T) {
	w := world.New(t)
	jobs, tasks := make([]*coroutine.Job[int], 500), make([]*coroutine.Task, 500)
	for index := range jobs {
		jobs[index] = coroutine.Async(func(context.Context) (int, error) { return index, nil })
		tasks[index] = w.Play(jobs[index])
	}
	for index := 0; index < len(tasks); index += 2 {
		tasks[index].Stop() // races with the work's return
	}
	tickUntilNoTask(w)
	for index, job := range jobs {
		want, wantErr := index, error(nil)
		if index%2 == 0 {
			want, wantErr = 0, context.Canceled
		}
		if got, err := job.Result(); got != want || err != wantErr {
			t.Errorf("job %d: result %d, %v; want %d, %v", index, got, err, want, wantErr)
		}
	}
}

func TestPendingBackgroundWaitsGetNoTurn(t *testing.T) {
	turns := map[string]int{}
	w := world.New(t, coroutine.WithObserver(func(event coroutine.Event) {
		if event.Kind == coroutine.TaskResumed || event.Kind == coroutine.TaskPolled {
			turns[event.Task.Name()]++
		}
	}))
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	job, _ := endlessJob()
	var future coroutine.Future[int]
	w.After(job, "job")
	w.After(&future, "future")
	w.After(coroutine.WaitContext(ctx), "context")
	// Receive is polled in every frame, which proves that this test counts polls.
	w.After(coroutine.Receive(make(chan int)), "channel")
	clear(turns)
	for frame := range 100 {
		future.SetProgress(float64(frame) / 100)
		w.Frames(1)
	}
	if diff := cmp.Diff(map[string]int{"channel": 100}, turns); diff != "" {
		t.Errorf("turns in 100 frames (-want +got):\n%s", diff)
	}
}

func TestWaitContextAlreadyEndedCostsNoFrame(t *testing.T) {
	w := world.New(t)
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	w.After(coroutine.WaitContext(ctx), "server down")
	w.Expect("0 server down")
}

func TestWaitContextManyCancelledFromManyGoroutines(t *testing.T) {
	w := world.New(t)
	cancels, woken := make([]context.CancelFunc, 200), 0
	for index := range cancels {
		ctx, cancel := context.WithCancel(context.Background())
		cancels[index] = cancel
		shared := coroutine.Sequence(coroutine.WaitContext(ctx), coroutine.Do(func() { woken++ }))
		w.Play(shared)
		w.Play(shared).Stop()
		w.Play(shared)
	}
	w.Frames(3)
	if woken != 0 {
		t.Errorf("%d woke before any cancel", woken)
	}
	defer onManyGoroutines(len(cancels), func(index int) { cancels[index]() })()
	tickUntilNoTask(w)
	if woken != 2*len(cancels) {
		t.Errorf("%d woke, want %d", woken, 2*len(cancels))
	}
}

// A watchedContext counts the functions that context.AfterFunc has left with it.
type watchedContext struct {
	context.Context
	watchers int
}

func (*watchedContext) Done() <-chan struct{} { return make(chan struct{}) }

func (c *watchedContext) AfterFunc(func()) (stop func() bool) {
	c.watchers++
	return func() bool { c.watchers--; return true }
}

func TestWaitContextLetsGoOfTheContext(t *testing.T) {
	w := world.New(t)
	ctx := &watchedContext{Context: context.Background()}
	task := w.Play(coroutine.WaitContext(ctx))
	during := ctx.watchers
	task.Stop()
	if during != 1 || ctx.watchers != 0 {
		t.Errorf("%d watchers during the wait and %d after it, want 1 and 0", during, ctx.watchers)
	}
}

func TestAsyncWaitGivesResultsInOneFrameAndInOrder(t *testing.T) {
	w := world.New(t, coroutine.WithAsyncWait(time.Minute))
	secondReturned := make(chan struct{})
	w.After(coroutine.Async(func(context.Context) (int, error) { <-secondReturned; return 0, nil }), "first")
	w.After(coroutine.Async(func(context.Context) (int, error) { close(secondReturned); return 0, nil }), "second")
	w.Play(coroutine.Async(func(ctx context.Context) (int, error) { <-ctx.Done(); return 0, nil })).Stop()
	w.Frames(1)
	w.Expect("1 first", "1 second")
}

func TestAsyncWaitFailsWorkThatDoesNotReturn(t *testing.T) {
	w := world.New(t, coroutine.WithAsyncWait(1))
	task := w.Play(coroutine.Async(func(ctx context.Context) (int, error) { <-ctx.Done(); return 0, nil }))
	w.Frames(1)
	if err := task.Err(); err == nil || !strings.Contains(err.Error(), "raise the limit of WithAsyncWait") {
		t.Errorf("Err = %v", err)
	}
}

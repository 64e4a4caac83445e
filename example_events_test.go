package coroutine_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coroutine/coroutine"
)

func ExampleSignal() {
	s := coroutine.New()
	defer s.Close()

	var alarm coroutine.Signal[struct{}]
	for _, guard := range []string{"the archer", "the captain"} {
		s.Start(func(yield coroutine.Yield) {
			if yield(&alarm) {
				fmt.Println(guard, "wakes in frame", s.Frame().Number)
			}
		})
	}
	s.Start(func(yield coroutine.Yield) {
		if yield(coroutine.WaitFrames(2)) {
			alarm.Emit(struct{}{})
			fmt.Println("the bell rings")
		}
	})
	s.Tick(time.Second / 60)
	s.Tick(time.Second / 60)
	// Output:
	// the bell rings
	// the archer wakes in frame 2
	// the captain wakes in frame 2
}

// A signal has no memory: the second hit comes before the task waits again.
func ExampleSignal_Next() {
	s := coroutine.New()
	defer s.Close()

	var hit coroutine.Signal[int]
	s.Start(func(yield coroutine.Yield) {
		damage := hit.Next()
		for yield(damage) {
			fmt.Println("flinch from", damage.Value(), "damage")
		}
	})
	s.Tick(time.Second / 60)
	hit.Emit(7)
	hit.Emit(2)
	s.Tick(time.Second / 60)
	// Output:
	// flinch from 7 damage
}

// One blow kills three. The quest and the relic each hear of all, at their own pace.
func ExampleSignal_Each() {
	s := coroutine.New()
	defer s.Close()

	var died coroutine.Signal[string]
	s.Start(coroutine.Script(func(co *coroutine.Co) {
		kills := 0
		for range died.Each(co) {
			if kills++; kills == 3 {
				break
			}
		}
		fmt.Println(co.Frame().Time, "the quest is done")
	}))
	s.Start(coroutine.Script(func(co *coroutine.Co) {
		for enemy := range died.Each(co) {
			fmt.Println(co.Frame().Time, "the relic flashes for the", enemy)
			co.Wait(coroutine.WaitFor(time.Second))
		}
	}))
	s.Play(coroutine.Do(func() {
		died.Emit("rat")
		died.Emit("bat")
		died.Emit("imp")
	}))
	for range 3 {
		s.Tick(time.Second)
	}
	// Output:
	// 1s the quest is done
	// 1s the relic flashes for the rat
	// 2s the relic flashes for the bat
	// 3s the relic flashes for the imp
}

// A bomb kills three rats in one frame. A Signal would tell of only the first.
func ExampleQueue() {
	s := coroutine.New()
	defer s.Close()

	var kills coroutine.Queue[string]
	s.Start(func(yield coroutine.Yield) {
		kill := kills.Next()
		for count := 1; yield(kill); count++ {
			fmt.Printf("%d: %s\n", count, kill.Value())
		}
	})
	s.Tick(time.Second / 60)
	for _, rat := range []string{"grey rat", "brown rat", "rat king"} {
		kills.Push(rat)
	}
	s.Tick(time.Second / 60)
	// Output:
	// 1: grey rat
	// 2: brown rat
	// 3: rat king
}

// Each value goes to one waiter: the one that has waited longest.
func ExampleQueue_Push() {
	s := coroutine.New()
	defer s.Close()

	var orders coroutine.Queue[string]
	for _, peasant := range []string{"the first peasant", "the second peasant", "the third peasant"} {
		s.Start(func(yield coroutine.Yield) {
			if order := orders.Next(); yield(order) {
				fmt.Println(peasant, "goes to", order.Value())
			}
		})
	}
	s.Tick(time.Second / 60)
	orders.Push("chop wood")
	orders.Push("dig gold")
	s.Tick(time.Second / 60)
	// Output:
	// the first peasant goes to chop wood
	// the second peasant goes to dig gold
}

// A wait that is cancelled takes no value, and OK is then false.
func ExampleQueue_Next() {
	s := coroutine.New()
	defer s.Close()

	var presses coroutine.Queue[string]
	presses.Push("punch")
	presses.Push("kick")
	s.Start(func(yield coroutine.Yield) {
		press := presses.Next()
		for yield(coroutine.Timeout(press, time.Second/2)) {
			if !press.OK() {
				fmt.Println("the combo ends at", s.Frame().Time)
				return
			}
			fmt.Println(press.Value())
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// punch
	// kick
	// the combo ends at 500ms
}

// A worker carries out its orders one at a time.
func ExampleQueue_Take() {
	s := coroutine.New()
	defer s.Close()

	var orders coroutine.Queue[string]
	orders.Push("chop wood")
	orders.Push("fetch water")
	s.Start(coroutine.Script(func(co *coroutine.Co) {
		for {
			order := orders.Take(co)
			fmt.Println(co.Frame().Time, order)
			co.Wait(coroutine.WaitFor(time.Second))
		}
	}))
	s.Tick(time.Second)
	// Output:
	// 0s chop wood
	// 1s fetch water
}

// The keys that the player hits while stunned do not count afterwards.
func ExampleQueue_Clear() {
	s := coroutine.New()
	defer s.Close()

	var moves coroutine.Queue[string]
	s.Start(coroutine.Script(func(co *coroutine.Co) {
		co.Wait(coroutine.WaitFor(time.Second)) // the stun
		moves.Clear()
		fmt.Println("the hero's first move is a", moves.Take(co))
	}))
	moves.Push("jump")
	moves.Push("jump")
	s.Tick(time.Second)
	moves.Push("roll")
	s.Tick(time.Second)
	// Output:
	// the hero's first move is a roll
}

// A queue has no bound. To give it one, look before pushing.
func ExampleQueue_Len() {
	var barracks coroutine.Queue[string]
	for _, unit := range []string{"archer", "knight", "wizard"} {
		if barracks.Len() < 2 {
			barracks.Push(unit)
		} else {
			fmt.Println("no room for the", unit)
		}
	}
	// Output: no room for the wizard
}

// A channel can be filled from any goroutine, and closed. Within the loop, a Queue
// does the same and never blocks.
func ExampleReceive() {
	s := coroutine.New()
	defer s.Close()

	trophies := make(chan string, 16)
	s.Start(func(yield coroutine.Yield) {
		trophy := coroutine.Receive(trophies)
		for yield(trophy) && trophy.OK() {
			fmt.Println(s.Frame().Time, "show", trophy.Value())
			if !yield(coroutine.WaitFor(2 * time.Second)) {
				return
			}
		}
	})
	trophies <- "First Blood"
	trophies <- "Dragon Slayer"
	close(trophies)
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// 0s show First Blood
	// 2s show Dragon Slayer
}

// OK tells a value from a wait that was cancelled.
func ExampleReceived() {
	s := coroutine.New()
	defer s.Close()

	moves := make(chan string)
	s.Start(func(yield coroutine.Yield) {
		move := coroutine.Receive(moves)
		if !yield(coroutine.Timeout(move, 30*time.Second)) {
			return
		}
		if move.OK() {
			fmt.Println("the rival plays", move.Value())
		} else {
			fmt.Println("the rival forfeits the turn")
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// the rival forfeits the turn
}

func ExampleWaitContext() {
	s := coroutine.New()
	defer s.Close()

	connection, hangUp := context.WithCancel(context.Background())
	s.Start(func(yield coroutine.Yield) {
		if yield(coroutine.WaitContext(connection)) {
			fmt.Println("back to the title screen")
		}
	})
	s.Tick(time.Second / 60)
	hangUp()
	if err := s.Run(context.Background(), time.Millisecond); err != nil {
		fmt.Println(err)
	}
	// Output:
	// back to the title screen
}

func ExampleAsync() {
	s := coroutine.New()
	defer s.Close()

	findPath := func(ctx context.Context) ([]string, error) { // on a goroutine of its own
		return []string{"gate", "bridge", "keep"}, ctx.Err()
	}
	s.Start(func(yield coroutine.Yield) {
		search := coroutine.Async(findPath)
		if !yield(search) {
			return
		}
		path, err := search.Result()
		if !yield(coroutine.Fail(err)) {
			return
		}
		fmt.Println("march by", path)
	})
	if err := s.Run(context.Background(), time.Millisecond); err != nil {
		fmt.Println(err)
	}
	// Output:
	// march by [gate bridge keep]
}

// Cancelling the wait cancels the work.
func ExampleJob() {
	s := coroutine.New()
	defer s.Close()

	scores := coroutine.Async(func(ctx context.Context) ([]int, error) {
		<-ctx.Done() // a server that never answers
		return nil, ctx.Err()
	})
	s.Start(func(yield coroutine.Yield) {
		if yield(coroutine.Timeout(scores, time.Second)) {
			_, err := scores.Result()
			fmt.Println("no high scores:", err)
		}
	})
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	// Output:
	// no high scores: context canceled
}

func ExampleFuture() {
	s := coroutine.New()
	defer s.Close()

	var level coroutine.Future[string]
	go func() { level.Resolve("the crypt", nil) }()

	s.Start(func(yield coroutine.Yield) {
		if !yield(&level) {
			return
		}
		if name, err := level.Result(); err == nil {
			fmt.Println("entering", name)
		}
	})
	if err := s.Run(context.Background(), time.Millisecond); err != nil {
		fmt.Println(err)
	}
	// Output:
	// entering the crypt
}

// Result never blocks. ErrPending tells "not yet" from a failure.
func ExampleFuture_Result() {
	var portrait coroutine.Future[string]
	draw := func() {
		switch picture, err := portrait.Result(); {
		case errors.Is(err, coroutine.ErrPending):
			fmt.Println("draw a spinner")
		case err != nil:
			fmt.Println("draw a red cross")
		default:
			fmt.Println("draw", picture)
		}
	}
	draw()
	portrait.Resolve("queen.png", nil)
	draw()
	// Output:
	// draw a spinner
	// draw queen.png
}

// An InstructionFunc turns an engine's callback into a wait.
func ExampleInstructionFunc() {
	s := coroutine.New()
	defer s.Close()

	var onAnimationEnd func() // the engine calls this from the loop
	animationEnd := coroutine.InstructionFunc(func(w coroutine.Waiter) {
		onAnimationEnd = func() { w.Finish(nil) }
		w.Defer(func() { onAnimationEnd = nil })
	})

	s.Start(func(yield coroutine.Yield) {
		if yield(animationEnd) {
			fmt.Println("the sword is drawn in frame", s.Frame().Number)
		}
	})
	s.Tick(time.Second / 60)
	onAnimationEnd()
	s.Tick(time.Second / 60)
	// Output: the sword is drawn in frame 2
}

// Post brings a callback from another goroutine to the loop.
func ExampleWaiter_Post() {
	s := coroutine.New()
	defer s.Close()

	playSound := func(name string, onEnd func()) { go onEnd() } // stands in for an audio library
	fanfare := coroutine.InstructionFunc(func(w coroutine.Waiter) {
		playSound("fanfare.ogg", func() {
			w.Post(func() { w.Finish(nil) })
		})
	})

	s.Start(func(yield coroutine.Yield) {
		if yield(fanfare) {
			fmt.Println("the queen enters")
		}
	})
	if err := s.Run(context.Background(), time.Millisecond); err != nil {
		fmt.Println(err)
	}
	// Output:
	// the queen enters
}

// httpGet fetches url, and tells progress, which may be nil, how far it has got.
func httpGet(ctx context.Context, url string, progress func(float64)) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", errors.New(response.Status)
	}
	var body strings.Builder
	for {
		if _, err := io.CopyN(&body, response.Body, 1024); err == io.EOF {
			return body.String(), nil
		} else if err != nil {
			return "", err
		}
		if progress != nil {
			progress(float64(body.Len()) / float64(response.ContentLength))
		}
	}
}

// slowLevelServer serves 4 KiB, sending a quarter for each value on more.
func slowLevelServer(more <-chan struct{}) *httptest.Server {
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", "4096")
		for range 4 {
			<-more
			fmt.Fprint(w, strings.Repeat("#", 1024))
			w.(http.Flusher).Flush()
		}
	}))
}

// A download reports to a Future from its own goroutine, and a routine draws the bar.
func ExampleFuture_download() {
	more := make(chan struct{}, 5)
	server := slowLevelServer(more)
	defer server.Close()

	var level coroutine.Future[string]
	go func() { level.Resolve(httpGet(context.Background(), server.URL, level.SetProgress)) }()

	s := coroutine.New()
	defer s.Close()
	s.Start(func(yield coroutine.Yield) {
		drawBar := func(progress float64) {
			fmt.Printf("[%-8s] %3.0f%%\n", strings.Repeat("=", int(progress*8)), progress*100)
			more <- struct{}{} // only so that the example prints the same every time
		}
		if yield(coroutine.Progress(level.Done, level.Progress, drawBar)) {
			data, err := level.Result()
			fmt.Println(len(data), "bytes, error:", err)
		}
	})
	if err := s.Run(context.Background(), time.Millisecond); err != nil {
		fmt.Println(err)
	}
	// Output:
	// [        ]   0%
	// [==      ]  25%
	// [====    ]  50%
	// [======  ]  75%
	// [========] 100%
	// 4096 bytes, error: <nil>
}

// A timeout ends the job's context, so the server sees the request go away.
func ExampleAsync_timeout() {
	serverLog := make(chan string)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		serverLog <- "server: request arrived"
		<-r.Context().Done()
		serverLog <- "server: client hung up"
	}))
	defer server.Close()

	s := coroutine.New()
	defer s.Close()
	s.Start(func(yield coroutine.Yield) {
		scores := coroutine.Async(func(ctx context.Context) (string, error) {
			return httpGet(ctx, server.URL, nil)
		})
		deadline := coroutine.Timeout(scores, 3*time.Second)
		if yield(deadline) && deadline.TimedOut() {
			_, err := scores.Result()
			fmt.Printf("no scores after %v: %v\n", s.Frame().Time, err)
		}
	})
	s.Attach()
	fmt.Println(<-serverLog)
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
	}
	fmt.Println(<-serverLog)
	// Output:
	// server: request arrived
	// no scores after 3s: context canceled
	// server: client hung up
}

// A job runs again each time it is yielded, so a retry is a loop.
func ExampleAsync_retry() {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if requests.Add(1) <= 3 {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		fmt.Fprint(w, "welcome back")
	}))
	defer server.Close()

	s := coroutine.New()
	defer s.Close()
	s.Start(coroutine.Script(func(co *coroutine.Co) {
		login := coroutine.Async(func(ctx context.Context) (string, error) {
			return httpGet(ctx, server.URL, nil)
		})
		for backoff := time.Second; backoff < time.Minute; backoff *= 2 {
			co.Wait(login)
			greeting, err := login.Result()
			if err == nil {
				fmt.Println(greeting)
				return
			}
			fmt.Printf("%v: trying again in %v\n", err, backoff)
			co.Wait(coroutine.WaitRealtime(backoff))
		}
		fmt.Println("playing offline")
	}))
	for s.Len() > 0 {
		s.Tick(time.Second / 60)
		runtime.Gosched() // lets the request run, as a game does while it waits for the next frame
	}
	// Output:
	// 503 Service Unavailable: trying again in 1s
	// 503 Service Unavailable: trying again in 2s
	// 503 Service Unavailable: trying again in 4s
	// welcome back
}

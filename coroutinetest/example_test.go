package coroutinetest_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/coroutinetest"
)

func Example() {
	t := new(fakeTest) // in a test, this is its *testing.T
	defer t.cleanUp()

	s := coroutinetest.New(t)
	door := s.Start(func(yield coroutine.Yield) {
		s.Record("door opens")
		defer s.Record("door closes")
		yield(coroutine.WaitFor(3 * time.Second))
	})

	s.Advance(2 * time.Second)
	s.Expect("0: door opens")

	s.RunUntilDone(door, time.Minute)
	s.Expect("180: door closes")

	fmt.Println("took", s.Frame().Time, "and failed:", t.Failed())
	// Output: took 3s and failed: false
}

// Without Exact, each wait would be rounded up to a frame, and the test would fail.
func ExampleCompareFrameRates() {
	t := new(fakeTest) // in a test, this is its *testing.T

	coroutinetest.CompareFrameRates(t, []int{30, 60, 144}, func(s *coroutinetest.Scheduler) {
		shoot := coroutine.Do(func() { s.Record("shot") })
		volley := coroutine.Repeat(100, coroutine.Sequence(coroutine.WaitFor(50*time.Millisecond), shoot))
		s.RunUntilDone(s.Play(coroutine.Exact(volley)), time.Minute)
	})

	fmt.Println("failed:", t.Failed())
	// Output: failed: false
}

// This chest pays before it has left its state, so a reload pays again.
func ExampleCheckReloads() {
	t := new(fakeTest) // in a test, this is its *testing.T

	type chest struct {
		Gold  int
		Empty bool
	}
	load := func(s *coroutinetest.Scheduler, saved []byte) (c *chest, err error) {
		if c = new(chest); saved != nil {
			err = json.Unmarshal(saved, c)
		}
		if !c.Empty {
			s.Start(coroutine.Script(func(co *coroutine.Co) {
				co.Wait(coroutine.WaitFor(time.Second)) // the lid opens
				c.Gold += 50
				co.Wait(coroutine.WaitFor(time.Second)) // the coins sparkle
				c.Empty = true
			}))
		}
		return c, err
	}
	save := func(c *chest) ([]byte, error) { return json.Marshal(c) }
	ending := func(c *chest) (string, bool) { return fmt.Sprint(c.Gold, " gold"), c.Empty }
	coroutinetest.CheckReloads(t, time.Minute, load, save, ending)

	headline, _, _ := strings.Cut(t.failures[0], " (")
	fmt.Println(headline)
	// Output: reloaded from the save of frame 60, `{"Gold":50,"Empty":false}`: the ending differs
}

// Each read takes one frame, however slow the machine is.
func Example_loader() {
	t := new(fakeTest) // in a test, this is its *testing.T
	defer t.cleanUp()
	readAsset := func(ctx context.Context) ([]byte, error) { return []byte("pixels"), ctx.Err() }

	s := coroutinetest.New(t, coroutine.WithAsyncWait(time.Minute))
	loader := s.Start(coroutine.Script(func(co *coroutine.Co) {
		for _, name := range []string{"castle", "dragon"} {
			read := coroutine.Async(readAsset)
			co.Wait(read)
			_, err := read.Result()
			co.Wait(coroutine.Fail(err))
			s.Record("%s is loaded", name)
		}
	}))
	s.RunUntilDone(loader, time.Second)
	s.Expect("1: castle is loaded", "2: dragon is loaded")

	fmt.Println("failed:", t.Failed())
	// Output: failed: false
}

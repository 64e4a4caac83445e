// Bench prints what package coroutine costs, as Markdown: against bare iter.Pull,
// and against what a game might use instead.
//
//	go run . [-rounds n] [-frames n] [-chart file.svg]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"github.com/coroutine/coroutine/internal/test/workload"
)

func main() {
	rounds := flag.Int("rounds", 500, "how many times to sample each work")
	chart := flag.String("chart", "", "draw the comparison in this SVG `file`")
	weigh := flag.String("weigh", "", "print only the memory of this `work`; bench runs itself with it")
	frames := flag.Int("frames", 1500, "how many frames each game that allocates lasts")
	game := flag.Int("game", -1, "play only the game that allocates with this `number`; bench runs itself with it")
	flag.Parse()
	log.SetFlags(0)
	if *rounds < 1 || *frames < 1 {
		log.Fatal("bench: -rounds and -frames must be at least 1")
	}
	if *weigh != "" {
		printWeight(*weigh)
		return
	}
	if *game >= 0 {
		printGarbageGame(*game, *frames)
		return
	}

	fmt.Printf("%s, %s/%s, %d cores\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	printCosts(*rounds, workload.Costs)
	printCosts(*rounds, workload.TweenCosts)
	printCosts(*rounds, workload.ComposedCosts)
	printEngineCosts(*rounds)
	printBursts()
	printMemory()
	printGarbage(*frames)
	rows := compare(*rounds)
	printComparison(rows)
	if *chart != "" {
		if err := os.WriteFile(*chart, drawChart(rows), 0o644); err != nil {
			log.Fatal("bench: ", err)
		}
	}
}

// runSelf runs bench in a new process, with some settings added to its environment,
// and returns what it prints.
func runSelf(settings string, arguments ...string) string {
	self, err := os.Executable()
	if err != nil {
		log.Fatal("bench: ", err)
	}
	command := exec.Command(self, arguments...)
	command.Env = append(os.Environ(), strings.Fields(settings)...)
	output, err := command.Output()
	if err != nil {
		log.Fatalf("bench: running with %v: %v", arguments, err)
	}
	return string(output)
}

func printCosts(rounds int, costs []workload.Cost) {
	fmt.Println("| Work | Time | Baseline | Ratio | Allocations |")
	fmt.Println("|---|--:|--:|--:|--:|")
	for _, cost := range costs {
		results := workload.Compare(rounds, cost.Base, cost.Work)
		base, work := results[0], results[1]
		fmt.Printf("| %s | %s | %s | %.2f× | %.3g |\n", cost.Title, asTime(work), asTime(base), work.Ratio, work.Allocations)
	}
	fmt.Println()
}

// asTime gives a time to a tenth of a nanosecond if it is very short.
func asTime(result workload.Result) string {
	if result.Nanoseconds < 10 {
		return fmt.Sprintf("%.1f ns", result.Nanoseconds)
	}
	return fmt.Sprintf("%.0f ns", result.Nanoseconds)
}

func printEngineCosts(rounds int) {
	fmt.Println("| Work | Unlocked loop | Locked loop |")
	fmt.Println("|---|--:|--:|")
	for _, cost := range workload.EngineCosts {
		fmt.Printf("| %s |", cost.Title)
		for _, loop := range workload.Loops {
			loop.Run(func() { fmt.Printf(" %.2f× |", workload.Compare(rounds, cost.Base, cost.Work)[1].Ratio) })
		}
		fmt.Println()
	}
	fmt.Println()
}

func printBursts() {
	fmt.Println("| Burst | The burst itself | Worst later frame | Ratio |")
	fmt.Println("|---|--:|--:|--:|")
	for _, burst := range workload.Bursts {
		event, worst, ratio := burst.Median(5)
		fmt.Printf("| %s | %.0f ms | %.2f ms | %.3f× |\n", burst.Title, event, worst, ratio)
	}
	fmt.Println()
}

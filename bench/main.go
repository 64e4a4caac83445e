// Bench prints what package coroutine costs, as Markdown: against bare iter.Pull,
// and against what a game might use instead.
//
//	go run . [-rounds n] [-frames n] [-chart file.svg] [-table name]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"github.com/coroutine/coroutine/internal/test/workload"
)

func main() {
	rounds := flag.Int("rounds", 500, "how many times to sample each work")
	chart := flag.String("chart", "", "draw the comparison in this SVG `file`")
	weigh := flag.String("weigh", "", "print only the memory of this `work`; bench runs itself with it")
	frames := flag.Int("frames", 1500, "how many frames each game that allocates lasts")
	game := flag.Int("game", -1, "play only the game that allocates with this `number`; bench runs itself with it")
	table := flag.String("table", "", "print only this `table`, such as tweens or comparison")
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
	printTables(*table, []tablePrinter{
		{"frame", func() { printCosts(*rounds, workload.Costs) }},
		{"tweens", func() { printCosts(*rounds, workload.TweenCosts) }},
		{"composed", func() { printCosts(*rounds, workload.ComposedCosts) }},
		{"engine", func() { printEngineCosts(*rounds) }},
		{"bursts", printBursts},
		{"memory", printMemory},
		{"collector", func() { printGarbage(*frames) }},
		{"comparison", func() { printAndDraw(compare(*rounds), *chart) }},
	})
}

type tablePrinter struct {
	name  string
	print func()
}

// printTables prints the table that is named. With no name it prints them all, each from a process of
// its own: the runtime keeps its records of ended goroutines, and those slow all later collections.
func printTables(name string, tables []tablePrinter) {
	if name == "" {
		fmt.Printf("%s, %s/%s, %d cores\n\n", runtime.Version(), runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
		for _, table := range tables {
			fmt.Print(runSelf("", append(givenFlags(), "-table="+table.name)...))
		}
		return
	}
	index := slices.IndexFunc(tables, func(table tablePrinter) bool { return table.name == name })
	if index < 0 {
		log.Fatalf("bench: no table is named %q", name)
	}
	tables[index].print()
}

// givenFlags returns the flags that bench was run with.
func givenFlags() (flags []string) {
	flag.Visit(func(f *flag.Flag) { flags = append(flags, "-"+f.Name+"="+f.Value.String()) })
	return flags
}

// printAndDraw prints the comparison, and draws it in the file chart if there is one.
func printAndDraw(rows []row, chart string) {
	printComparison(rows)
	if chart != "" {
		if err := os.WriteFile(chart, drawChart(rows), 0o644); err != nil {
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
	command.Stderr = os.Stderr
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

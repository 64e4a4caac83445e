// Releasetest plays seeded random programs, and prints a hash of each one's log. The log has
// all that a program's code saw happen, with times and values to the last bit.
//
// The script .ci/releases builds it twice for each release: with that release's code, and with
// today's. Both must print the same. A file named api_COMMIT.go has the words that a release
// added to the programs, and is left out of the builds for earlier releases. Where today's code
// is meant to differ, differences.go says why.
//
//	.ci/releases            20,000 programs for each release
//	.ci/releases 100000     more of them
//
// If a program differs, the script prints its log up to there. A line that begins with a tab
// is a wait that the program has built, and is indented beneath the wait that it is a part of.
//
// After a release, add its commit to .ci/common.sh, and give it a file here. Use only the
// public API in this package.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"hash/fnv"
	"log"
	"os"
)

func main() {
	programs := flag.Uint64("programs", 1000, "how many programs to play, from seed 1 on")
	show := flag.Uint64("show", 0, "print the whole log of the program with this `seed` instead")
	flag.StringVar(&release, "release", "", "the `commit` whose meant differences the programs avoid")
	flag.Parse()

	out := bufio.NewWriter(os.Stdout)
	if *show != 0 {
		play(*show, out)
	}
	for seed := uint64(1); seed <= *programs && *show == 0; seed++ {
		hash := fnv.New64a()
		if play(seed, hash) {
			fmt.Fprintf(out, "%d %x\n", seed, hash.Sum64())
		} else {
			fmt.Fprintln(out, seed, "crashed")
		}
	}
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

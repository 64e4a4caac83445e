package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coroutine/coroutine"
	"github.com/coroutine/coroutine/coroutinetest"
)

const midFight = `{
  "scene": "troll-turn",
  "gold": 1,
  "promised": 20,
  "potions": 2,
  "steps": 6,
  "round": 3,
  "health": 4,
  "troll": 9
}
`

func fileWith(t *testing.T, text string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "quest.json")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func expectFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, error %v; want %q", path, got, err, want)
	}
}

func TestSavesAreReadAsEditorsWriteThem(t *testing.T) {
	want := Save{TrollTurn, World{Gold: 1, Promised: 20, Potions: 2, Steps: 6, Round: 3, Health: 4, Troll: 9}}
	for _, text := range []string{midFight, "\uFEFF" + midFight, strings.ReplaceAll(midFight, "\n", "\r\n")} {
		if got, err := readSave(fileWith(t, text)); got != want || err != nil {
			t.Errorf("%q gave %+v, error %v", text, got, err)
		}
	}
	if data, err := encodeSave(want); string(data) != midFight || err != nil {
		t.Errorf("the save was written as %s, error %v", data, err)
	}
}

func TestADamagedSaveIsExplainedAndKept(t *testing.T) {
	edit := func(old, new string) string { return strings.Replace(midFight, old, new, 1) }
	tests := []struct{ text, want string }{
		{"", "it is empty"},
		{"{\x00}\x00", "it is not UTF-8 text"},
		{midFight[:45], "line 4: unexpected end"},
		{midFight + midFight, "line 11: invalid character"},
		{"[]", "not a JSON object"},
		{"null", `"scene" is missing`},
		{edit("troll-turn", "moon"), `"scene" is "moon", but must be the name of a scene`},
		{edit(`"gold": 1,`, ""), `"gold" is missing`},
		{edit(`"gold": 1`, `"gold": null`), `"gold" is null`},
		{edit(`"gold": 1`, `"gold": 1.5`), `"gold" is 1.5`},
		{edit(`"gold": 1`, `"gold": 1, "gems": 2`), `"gems" is not a part of this game`},
		{edit(`"steps": 6`, `"steps": 7`), `"steps" is 7, but must be a whole number from 0 to 6`},
		{edit(`"steps": 6`, `"steps": -1`), `"steps" is -1`},
	}
	for _, test := range tests {
		path := fileWith(t, test.text)
		err := run(context.Background(), path, strings.NewReader(""), io.Discard)
		if err == nil || !strings.Contains(err.Error(), path+" is damaged: ") || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q gave error %v, want %q", test.text, err, test.want)
		}
		expectFile(t, path, test.text)
	}
}

// The old file has a second name here, which shows that it is never written to.
func TestTheFileIsReplacedWhole(t *testing.T) {
	path := fileWith(t, "old")
	if err := os.Link(path, path+".old"); err != nil {
		t.Skip(err)
	}
	if err := replaceFile(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	expectFile(t, path, "new")
	expectFile(t, path+".old", "old")
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 2 {
		t.Errorf("a file is left behind: %v", files)
	}
}

func TestALinkToTheSaveStaysALink(t *testing.T) {
	path := fileWith(t, "old")
	if err := os.Symlink(path, path+".link"); err != nil {
		t.Skip(err)
	}
	if err := replaceFile(path+".link", []byte("new")); err != nil {
		t.Fatal(err)
	}
	expectFile(t, path, "new")
}

// A folder in the save's place makes a rename fail on every system, as an open file does on
// Windows.
func TestASaveThatIsInUseIsTriedAgainForTwoSeconds(t *testing.T) {
	for inUse, works := range map[time.Duration]bool{time.Second: true, time.Hour: false} {
		fresh, path := fileWith(t, "new"), t.TempDir()
		var waited time.Duration
		err := renamePatiently(fresh, path, func(pause time.Duration) {
			if waited += pause; waited >= inUse {
				_ = os.Remove(path) // if this fails, so does the rename
			}
		})
		if (err == nil) != works || waited != min(inUse, 2*time.Second) {
			t.Errorf("in use for %v: got error %v after %v", inUse, err, waited)
		}
		if works {
			expectFile(t, path, "new")
		}
	}
}

func TestTheFileIsUpToDateAfterEveryFrame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "quest.json")
	s := coroutinetest.New(t)
	game := NewGame(newSave, &Console{out: io.Discard, answers: typed("1", "1", "1", "2", "1", "1")})
	task := s.Play(coroutine.During(autosave(game, path), game.Story()))
	for s.Step = time.Second / 4; !task.Done() && s.Frame().Time < time.Minute; {
		s.Frames(1)
		if got, err := readSave(path); got != game.Save() || err != nil {
			t.Fatalf("after frame %d the file holds %+v, error %v; want %+v", s.Frame().Number, got, err, game.Save())
		}
	}
	if !task.Done() || game.Gold != 50 {
		t.Errorf("the game stopped at %+v", game.Save())
	}
}

func TestAGameThatCannotBeSavedStops(t *testing.T) {
	path := filepath.Join(t.TempDir(), "no such folder", "quest.json")
	err := run(context.Background(), path, strings.NewReader(""), io.Discard)
	if err == nil || !strings.Contains(err.Error(), "cannot save the game in "+path) {
		t.Errorf("got error %v", err)
	}
}

func TestAFinishedGamePaysNoMore(t *testing.T) {
	finished := strings.Replace(midFight, "troll-turn", "end", 1)
	path := fileWith(t, finished)
	var screen strings.Builder
	err := run(context.Background(), path, strings.NewReader(""), &screen)
	if want := "The bridge is free, and you have 1 gold. The end.\nTo play again, delete " + path + ".\n"; screen.String() != want || err != nil {
		t.Errorf("got %q, error %v; want %q", &screen, err, want)
	}
	expectFile(t, path, finished)
}

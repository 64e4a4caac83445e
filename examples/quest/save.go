package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

func encodeSave(save Save) ([]byte, error) {
	data, err := json.MarshalIndent(save, "", "  ")
	return append(data, '\n'), err
}

// decodeSave refuses all that is not a whole save. A guess would soon be written
// over the file, and the player could no longer mend it.
func decodeSave(data []byte) (Save, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF")) // some editors begin a file with this mark
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return Save{}, errors.New("it is empty")
	case bytes.ContainsRune(data, 0):
		return Save{}, errors.New("it is not UTF-8 text")
	}
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		if syntax := (*json.SyntaxError)(nil); errors.As(err, &syntax) {
			return Save{}, fmt.Errorf("line %d: %w", 1+bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n")), err)
		}
		return Save{}, errors.New("it is not a JSON object")
	}
	return decodeFields(fields)
}

func decodeFields(fields map[string]json.RawMessage) (save Save, err error) {
	if json.Unmarshal(fields["scene"], &save.Scene) != nil || scripts[save.Scene] == nil {
		return Save{}, badField("scene", fields, "the name of a scene")
	}
	delete(fields, "scene")
	const plenty = 1_000_000_000
	for _, number := range []struct {
		name  string
		value *int
		most  int
	}{
		{"gold", &save.Gold, plenty},
		{"promised", &save.Promised, plenty},
		{"potions", &save.Potions, plenty},
		{"steps", &save.Steps, len(landmarks)},
		{"round", &save.Round, plenty},
		{"health", &save.Health, fullHealth},
		{"troll", &save.Troll, fullTroll},
	} {
		*number.value = -1 // a null leaves it so
		if json.Unmarshal(fields[number.name], number.value) != nil || *number.value < 0 || *number.value > number.most {
			return Save{}, badField(number.name, fields, fmt.Sprint("a whole number from 0 to ", number.most))
		}
		delete(fields, number.name)
	}
	for name := range fields {
		return Save{}, fmt.Errorf("%q is not a part of this game", name)
	}
	return save, nil
}

func badField(name string, fields map[string]json.RawMessage, want string) error {
	if fields[name] == nil {
		return fmt.Errorf("%q is missing", name)
	}
	return fmt.Errorf("%q is %.40s, but must be %s", name, fields[name], want)
}

// readSave returns the save at path, or a new game's if there is no such file.
func readSave(path string) (Save, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return newSave, nil
	}
	if err != nil {
		return Save{}, fmt.Errorf("cannot load the game: %w", err)
	}
	save, err := decodeSave(data)
	if err != nil {
		return Save{}, fmt.Errorf("%s is damaged: %w; the file is kept, so mend it, or move it away to begin a new game", path, err)
	}
	return save, nil
}

func writeSave(path string, save Save) error {
	data, err := encodeSave(save)
	if err == nil {
		err = replaceFile(path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot save the game in %s: %w", path, err)
	}
	return nil
}

// replaceFile writes a new file beside path, and renames it. So a write that fails half-way
// leaves the old save as it was. On Unix the rename is atomic too: whenever the program dies,
// path holds all of the old data or all of the new. Windows does not promise that.
func replaceFile(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // or the rename would replace the link
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name()) // after the rename there is nothing to remove
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return renamePatiently(file.Name(), path, time.Sleep)
}

// renamePatiently tries again for two seconds, which holds up the game. On Windows a rename
// fails while another program has either file open, as virus scanners and backup tools do
// for a moment after each write.
func renamePatiently(from, to string, sleep func(time.Duration)) error {
	const patience, pause = 2 * time.Second, 20 * time.Millisecond
	for waited := time.Duration(0); ; waited += pause {
		if err := os.Rename(from, to); err == nil || waited >= patience {
			return err
		}
		sleep(pause)
	}
}

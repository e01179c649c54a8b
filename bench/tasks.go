package bench

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/p3synth/p3synth/synth"
)

// A Task is a task as a file gives it.
type Task struct {
	synth.Task
	Module string // the P3 module, if the file names one
	Place  Place  // of its first instance
	Err    error  // why the record is no task, in which case only Name and Place are set

	ofExamples bool // the record was meant to be examples, whatever is wrong with it
}

// Digest is that of the task, or for a bad record one of its error, so that each cause gets a result of its own.
func (t Task) Digest() string {
	if t.Err != nil {
		return fmt.Sprintf("%x", KeyOf("", t.Err.Error()))
	}
	return t.Task.Digest()
}

// Key returns the key that the task's result has.
func (t Task) Key() Key { return KeyOf(t.Name, t.Digest()) }

// Task returns the puzzle as a task of one instance. [Selection.Tasks] joins these into families.
func (p Entry) Task() Task {
	t := Task{Task: synth.Task{Name: p.Name}, Module: p.Module, Place: p.Place, Err: p.Err}
	if p.Err == nil {
		t.Instances = []string{p.Source}
	}
	return t
}

// LoadTasks reads all the tasks that [TaskFiles] finds, and fails on the first bad record.
func LoadTasks(args ...string) ([]synth.Task, error) {
	paths, err := TaskFiles(args...)
	if err != nil {
		return nil, err
	}
	records := func(yield func(Task, error) bool) {
		for _, path := range paths {
			for t, err := range TaskRecords(path) {
				if !yield(t, err) {
					return
				}
			}
		}
	}
	var tasks []synth.Task
	for t, err := range (Selection{}).Tasks(records) {
		if err != nil {
			return nil, err
		}
		if t.Err != nil {
			return nil, fmt.Errorf("%s: %w", t.Place, t.Err)
		}
		tasks = append(tasks, t.Task)
	}
	return tasks, nil
}

// TaskRecords streams the tasks of examples in one file, and its puzzles as [Entry.Task] gives
// them. Errors are as in [Puzzles].
func TaskRecords(path string) iter.Seq2[Task, error] {
	return stream(path, func(r *bufio.Reader, yield func(Task) bool) error {
		if isSyGuS(path, r) {
			source, err := readAll(r)
			if err == nil {
				yield(FromSyGuS(path, string(source)))
			}
			return err
		}
		yieldPuzzle := func(p Entry) bool { return yield(p.Task()) }
		if isPython(path, r) {
			return scanPython(path, r, yieldPuzzle)
		}
		count := 0
		return scanRecords(r, func(rec record) bool {
			count++
			var fields struct {
				Name     label           `json:"name"`
				Examples json.RawMessage `json:"examples"`
			}
			if rec.decode(&fields) == nil && isGiven(fields.Examples) {
				t := Task{Task: synth.Task{Name: fields.Name.or(path, count)}, Place: Place{path, rec.line}, ofExamples: true}
				t.Examples, t.Err = decodeExamples(fields.Examples)
				return yield(t)
			}
			puzzles := fromRecord(rec, path, count)
			if errors.Is(puzzles[0].Err, errNoSource) {
				puzzles[0].Err = fmt.Errorf(`%w, and no "examples"`, errNoSource)
			}
			return yieldAll(puzzles, yieldPuzzle)
		})
	})
}

func isGiven(field json.RawMessage) bool { return field != nil && string(field) != "null" }

// Tasks joins the puzzles named Name:N or Name_N into families, and streams the tasks that the selection
// picks. The families come last, since an instance may be anywhere, and only they are held in memory.
//
// First and Families pick among a family's instances. Match and Shard pick whole tasks.
func (s Selection) Tasks(records iter.Seq2[Task, error]) iter.Seq2[Task, error] {
	instances := Selection{First: s.First, Families: s.Families}
	return func(yield func(Task, error) bool) {
		offer := func(t Task) bool {
			picked := s.matches(t.Name) && s.Shard.has(t.Key)
			return !picked || yield(t, nil)
		}
		var names []string
		families := map[string][]Task{}
		for t, err := range records {
			family, number := splitName(t.Name)
			more := true
			switch {
			case err != nil:
				more = yield(t, err)
			case t.ofExamples || len(t.Examples) > 0 || len(t.Instances) > 1:
				if s.Families == nil || s.Families[t.Name] {
					more = offer(t)
				}
			case !instances.hasName(t.Name):
			case t.Err != nil || number == "" || family == "":
				more = offer(t)
			default:
				if families[family] == nil {
					names = append(names, family)
				}
				families[family] = append(families[family], t)
			}
			if !more {
				return
			}
		}
		for _, name := range names {
			if !offer(joinInstances(name, families[name])) {
				return
			}
			delete(families, name)
		}
	}
}

// joinInstances puts instances in the order of their numbers, without repeats, so that the order of the input does not matter.
func joinInstances(name string, instances []Task) Task {
	slices.SortFunc(instances, func(a, b Task) int {
		return cmp.Or(compareInstances(a.Name, b.Name), slices.Compare(a.Instances, b.Instances))
	})
	instances = slices.CompactFunc(instances, func(a, b Task) bool { return a.Name == b.Name && slices.Equal(a.Instances, b.Instances) })
	family := instances[0]
	family.Name, family.Instances = name, nil
	for _, t := range instances {
		family.Instances = append(family.Instances, t.Instances...)
	}
	return family
}

package testenv

import (
	"io"
	"os"
	"regexp"
	"strconv"
	"testing"
)

// WantOutput runs a program's main function with the given arguments. What it prints must match pattern,
// whose groups are returned as numbers.
func WantOutput(t *testing.T, pattern string, main func(), args ...string) (numbers []int) {
	t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	defer func(stdout *os.File, args []string) { os.Stdout, os.Args = stdout, args }(os.Stdout, os.Args)
	os.Stdout, os.Args = writer, append([]string{os.Args[0]}, args...)
	go func() {
		defer writer.Close()
		main()
	}()
	printed, _ := io.ReadAll(reader)
	match := regexp.MustCompile(pattern).FindStringSubmatch(string(printed))
	if match == nil {
		t.Fatalf("the output does not match %s:\n%s", pattern, printed)
	}
	for _, group := range match[1:] {
		n, err := strconv.Atoi(group)
		if err != nil {
			t.Fatal(err)
		}
		numbers = append(numbers, n)
	}
	return numbers
}

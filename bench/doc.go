// Package bench reads puzzle files, and reads and writes result files.
//
// Every reader streams, so memory does not grow with the size of a file. The formats
// are described in docs/files.md.
package bench

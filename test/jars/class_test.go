//go:build integration

// Package jars holds the message forms and the advice against the jars of Hudi, Spark and Flink.
package jars

import (
	"archive/zip"
	"encoding/binary"
	"io"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/otelcol-hudi/otelcol-hudi/internal/recording"
)

func jars(t *testing.T, pattern string) []string {
	paths, err := filepath.Glob(filepath.Join(recording.Root(t), ".tools", "jars", pattern))
	require.NoError(t, err)
	require.NotEmpty(t, paths, "run make .tools/jars")
	return paths
}

// classesIn gives the classes of a jar whose names pass.
func classesIn(t *testing.T, jar string, pass func(name string) bool) iter.Seq2[string, *class] {
	return func(yield func(string, *class) bool) {
		archive, err := zip.OpenReader(jar)
		require.NoError(t, err)
		defer func() { require.NoError(t, archive.Close()) }()
		for _, file := range archive.File {
			if name, isClass := strings.CutSuffix(file.Name, ".class"); isClass && pass(name) {
				content, err := file.Open()
				require.NoError(t, err)
				data, err := io.ReadAll(content)
				require.NoError(t, err)
				if !yield(name, readClass(data)) {
					return
				}
			}
		}
	}
}

// class is the constant pool of a class file, and the rest of its bytes.
type class struct {
	pool []constant
	rest []byte
}

type constant struct {
	tag           byte
	text          string
	first, second int
}

// The tags of constants, and the instructions, are those of the JVM's specification.
const (
	tagText, tagLong, tagDouble, tagString, tagField = 1, 5, 6, 8, 9

	opLoad, opLoadWide, opGetStatic, opCall, opCallInterface = 0x12, 0x13, 0xb2, 0xb6, 0xb9
)

var constantSizes = map[byte]int{3: 4, 4: 4, 5: 8, 6: 8, 7: 2, 8: 2, 9: 4, 10: 4, 11: 4, 12: 4, 15: 3, 16: 2, 17: 4, 18: 4, 19: 2, 20: 2}

func short(data []byte) int { return int(binary.BigEndian.Uint16(data)) }

func readClass(data []byte) *class {
	c := &class{pool: make([]constant, short(data[8:]))}
	data = data[10:]
	for i := 1; i < len(c.pool); i++ {
		entry, size := constant{tag: data[0], first: short(data[1:]), second: short(data[3:])}, constantSizes[data[0]]
		if entry.tag == tagText {
			size = 2 + entry.first
			entry.text = string(data[3 : 1+size])
		}
		c.pool[i], data = entry, data[1+size:]
		if entry.tag == tagLong || entry.tag == tagDouble {
			i++
		}
	}
	c.rest = data
	return c
}

func (c *class) at(index int) constant {
	if index >= len(c.pool) {
		return constant{}
	}
	return c.pool[index]
}

// member returns the name and the type of a field or method.
func (c *class) member(index int) (name, signature string) {
	described := c.at(c.at(index).second)
	return c.at(described.first).text, c.at(described.second).text
}

// infoMessages returns what the class logs at INFO, with {} for each part that varies. A call
// begins where the logger is loaded, and its text is in the string constants up to info().
func (c *class) infoMessages() (messages []string) {
	var message *strings.Builder
	for code := c.rest; len(code) > 3; code = code[1:] {
		operand := short(code[1:])
		name, signature := c.member(operand)
		switch op := code[0]; {
		case op == opGetStatic && c.at(operand).tag == tagField && strings.HasSuffix(signature, "Logger;"):
			message, code = new(strings.Builder), code[2:]
		case message == nil:
		case op == opLoad && c.at(int(code[1])).tag == tagString:
			message.WriteString(c.at(c.at(int(code[1])).first).text + "\x00")
			code = code[1:]
		case op == opLoadWide && c.at(operand).tag == tagString:
			message.WriteString(c.at(c.at(operand).first).text + "\x00")
			code = code[2:]
		case op == opCall && name == "append":
			message.WriteString("{}")
			code = code[2:]
		case (op == opCall || op == opCallInterface) && slices.Contains([]string{"trace", "debug", "info", "warn", "error"}, name):
			if name == "info" {
				messages = append(messages, strings.NewReplacer("\x00{}", "", "\x00", "").Replace(message.String()))
			}
			message = nil
		}
	}
	return messages
}
